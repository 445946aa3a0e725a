#include <gtest/gtest.h>

#include <fstream>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>
#include <random>
#include <sstream>

#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

constexpr Cube open_cube{{full_plate, full_plate, full_plate, full_plate, full_plate}};

/// Winding, roomy and alike cubes, and then named puzzles, which include unsolvable and dense ones.
std::vector<Puzzle> workload() {
  std::ostringstream text;
  for (const char* file : {"cubes", "puzzles"}) {
    text << std::ifstream(MAZECHECK_ROOT "/corpus/" + std::string(file) + ".txt").rdbuf();
  }
  return read_puzzles(text.str());
}

/// Sparse enough to need the search, with the equal and symmetric plates that it prunes.
Puzzle puzzle_to_search(std::mt19937& random) {
  Puzzle puzzle;
  const auto percent_open = 15 + random() % 25;
  for (int index = 0; index < cube_cells; ++index) {
    puzzle.set_open(Cell::at(index), random() % 100 < percent_open);
  }
  for (Plate& plate : puzzle.plates) {
    if (random() % 8 == 0) plate |= turned(plate, 2);
    if (random() % 8 == 0) plate = turned(puzzle.plates[random() % side], 1);
  }
  return puzzle;
}

TEST(Plates, TurnClockwise) {
  const Plate north_row_but_one = 0b00000'00000'00000'00000'01111;
  EXPECT_EQ(turned(north_row_but_one, 1), 0b00000'10000'10000'10000'10000U);
  EXPECT_EQ(turned(north_row_but_one, -1), turned(north_row_but_one, 3));
  EXPECT_EQ(turned(north_row_but_one, 4), north_row_but_one);
}

TEST(Plates, HoldTheirCellsInReadingOrder) {
  Puzzle puzzle;
  puzzle.set_open({1, 2, 3}, true);
  puzzle.set_open({4, 0, 0}, true);
  EXPECT_EQ(puzzle, (Puzzle{{0, 1 << 13, 0, 0, 1}}));
  EXPECT_EQ(puzzle.open_cells(), 2);
  puzzle.set_open({1, 2, 3}, false);
  EXPECT_EQ(puzzle, (Puzzle{{0, 0, 0, 0, 1}}));
  EXPECT_EQ(Cell::at(38), (Cell{1, 2, 3}));
  EXPECT_EQ(Placement(), (Placement{0, 0}));
  EXPECT_EQ(open_cube.open_cells(), 125);
}

// The comparison of SIMD targets below is only as good as this.
TEST(Solutions, DifferIfAnyPartDoes) {
  std::array<Solution, 4> changed;
  changed[0].answer = 12;
  changed[1].stacking[4].turns = 1;
  changed[2].route.emplace_back();
  changed[3].work = 1;
  for (const Solution& solution : changed) EXPECT_NE(solution, Solution());
}

TEST(CubeDistance, IsTwelveFromEveryCornerOfAnOpenCubeUnlessAnEndIsBlocked) {
  for (const int index : {0, 4, 20, 24, 100, 104, 120, 124}) {
    EXPECT_EQ(cube_distance(open_cube, Cell::at(index)), 12);
    for (const int blocked : {index, 124 - index}) {
      Cube cube = open_cube;
      cube.set_open(Cell::at(blocked), false);
      EXPECT_EQ(cube_distance(cube, Cell::at(index)), -1);
    }
  }
}

// props/properties.cpp checks that the solutions are right.
TEST(Solve, GivesTheSameSolutionOnEverySimdTarget) {
  for (const Puzzle& puzzle : workload()) {
    for (const search::Kernel& kernel : search::kernels()) {
      ASSERT_TRUE(solve_with(kernel, puzzle) == solve(puzzle))
          << kernel.name << ' ' << to_digits(puzzle);
    }
  }
}

// If the search was changed on purpose, run ./dev bench and put the new count here.
TEST(Solve, DoesThePinnedAmountOfWork) {
  std::int64_t work = 0;
  std::mt19937 random(1);  // The standard fixes its numbers, unlike those of the distributions.
  for (int count = 0; count < 1000; ++count) work += solve(puzzle_to_search(random)).work;
  EXPECT_EQ(work, 506976);
}

}  // namespace
}  // namespace mazecheck
