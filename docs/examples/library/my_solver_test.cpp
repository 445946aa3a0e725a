#include "my_solver.hpp"

#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>

using mazecheck::Order;
using mazecheck::Puzzle;

// A property of your own. Its arguments are drawn and shrunk, and a failure is saved.
MAZECHECK_PROPERTY(MyClaims, AFullPlateNeverHurts, (Puzzle puzzle), .cases = 2'000) {
  const int before = my_solver(puzzle);
  puzzle.plates[0] = mazecheck::full_plate;
  RC_ASSERT(mazecheck::rank_of(my_solver(puzzle)) <= mazecheck::rank_of(before));
}

// All of mazecheck's properties, in one assertion. This solver takes milliseconds a puzzle, so the
// default of 100,000 cases would take minutes.
TEST(MySolver, IsRight) { EXPECT_TRUE(mazecheck::solves_puzzles(my_solver, {.cases = 5'000})); }

// Or one test for each of them.
MAZECHECK_TEST_SUITE(MyProperties, my_solver, {.cases = 1'000});

// RapidCheck's own macro works too, here with a family of your choice.
#ifdef RC_GTEST_PROP
RC_GTEST_PROP(MyClaims, AlikePlatesMayTradePlaces, (Order order)) {
  const Puzzle puzzle = *mazecheck::puzzles("alike");
  RC_ASSERT(my_solver(reordered(puzzle, order)) == my_solver(puzzle));
}
#endif
