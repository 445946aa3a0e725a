#include "my_solver.hpp"

#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>

// Everything in one assertion.
TEST(MySolver, IsRight) { EXPECT_TRUE(mazecheck::solves_puzzles(my_solver)); }

// Or one test for each property.
MAZECHECK_TEST_SUITE(MyProperties, my_solver);

// A property of your own.
RC_GTEST_PROP(MyClaims, AFullPlateNeverHurts, (mazecheck::Puzzle puzzle)) {
  const int before = my_solver(puzzle);
  puzzle.plates[0] = mazecheck::full_plate;
  RC_ASSERT(mazecheck::rank_of(my_solver(puzzle)) <= mazecheck::rank_of(before));
}

// One on a family of your choice.
RC_GTEST_PROP(MyClaims, AlikePlatesMayTradePlaces, (mazecheck::Order order)) {
  const mazecheck::Puzzle puzzle = *mazecheck::puzzles("alike");
  RC_ASSERT(my_solver(reordered(puzzle, order)) == my_solver(puzzle));
}
