#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>
#include <random>
#include <sstream>

#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

constexpr Cube open_cube{{full_plate, full_plate, full_plate, full_plate, full_plate}};

/// Some of the puzzles have equal or symmetric plates, which the search treats specially.
std::vector<Puzzle> workload(int count) {
  std::mt19937 random(16985);  // The engine's output is standard, unlike its distributions'.
  std::vector<Puzzle> puzzles(count);
  for (Puzzle& puzzle : puzzles) {
    const auto percent = 15 + random() % 20;
    for (int index = 0; index < cube_cells; ++index) {
      puzzle.set_open(Cell::at(index), random() % 100 < percent);
    }
    for (auto edits = random() % 4; edits > 0; --edits) {
      Plate& plate = puzzle.plates[random() % side];
      const Plate other = puzzle.plates[random() % side];
      const int turns = static_cast<int>(random() % turn_count);
      plate = random() % 3 == 0 ? plate | turned(plate, 2) : turned(other, turns);
      if (random() % 10 == 0) plate |= turned(plate, 1) | turned(plate, 2) | turned(plate, 3);
    }
  }
  return puzzles;
}

int answer_by_trying_everything(const Puzzle& puzzle) {
  std::array<std::array<Plate, turn_count>, side> pieces{};
  for (int piece = 0; piece < side * turn_count; ++piece) {
    pieces[piece / 4][piece % 4] = turned(puzzle.plates[piece / 4], piece % 4);
  }
  std::array order{0, 1, 2, 3, 4};
  int best = cube_cells;
  do {
    for (int turns = 0; turns < 1024; ++turns) {
      if ((pieces[order[0]][turns % 4] & 1) == 0 || pieces[order[4]][turns / 256] >> 24 == 0) {
        continue;
      }
      Cube cube;
      for (int layer = 0; layer < side; ++layer) {
        cube.plates[layer] = pieces[order[layer]][turns >> 2 * layer & 3];
      }
      if (const int distance = cube_distance(cube); distance != no_route) {
        best = std::min(best, distance);
      }
    }
  } while (std::ranges::next_permutation(order).found);
  return best == cube_cells ? no_route : best;
}

bool has_sound_route(const Puzzle& puzzle, const Solution& solution) {
  const Route& route = solution.route;
  if (solution.answer == no_route) return route.empty();
  const Cube cube = stacked(puzzle, solution.stacking);
  const auto is_jump = [](Cell a, Cell b) {
    return std::abs(a.layer - b.layer) + std::abs(a.row - b.row) + std::abs(a.column - b.column) !=
           1;
  };
  return std::ssize(route) == solution.answer + 1 && route.front() == Cell{0, 0, 0} &&
         route.back() == Cell{4, 4, 4} &&
         std::ranges::adjacent_find(route, is_jump) == route.end() &&
         std::ranges::all_of(route, [&](Cell cell) { return cube.is_open(cell); }) &&
         std::ranges::is_permutation(solution.stacking, std::array{0, 1, 2, 3, 4}, {},
                                     &Placement::plate);
}

std::string corpus_text() {
  std::ostringstream text;
  text << std::ifstream(MAZECHECK_ROOT "/corpus/puzzles.txt").rdbuf();
  return text.str();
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

TEST(Solve, GivesTheCorpusAnswersWithSoundRoutes) {
  const std::vector<Puzzle> puzzles = read_puzzles(corpus_text());
  std::istringstream words(corpus_text());
  std::size_t count = 0;
  for (std::string word; words >> word;) {
    int answer = 0;
    if (word != "##" || !(words >> word >> answer)) continue;
    const Puzzle& puzzle = puzzles.at(count++);
    EXPECT_EQ(solve(puzzle).answer, answer) << word;
    EXPECT_TRUE(has_sound_route(puzzle, solve(puzzle))) << word;
  }
  EXPECT_EQ(count, puzzles.size());
}

TEST(Solve, PrunesNoBestStacking) {
  for (const Puzzle& puzzle : workload(300)) {
    ASSERT_EQ(solve(puzzle).answer, answer_by_trying_everything(puzzle)) << to_digits(puzzle);
  }
}

TEST(Solve, GivesTheSameSoundSolutionOnEverySimdTarget) {
  for (const Puzzle& puzzle : workload(2000)) {
    const Solution solution = solve(puzzle);
    ASSERT_TRUE(has_sound_route(puzzle, solution)) << to_digits(puzzle);
    for (const search::Kernel& kernel : search::kernels()) {
      ASSERT_TRUE(solve_with(kernel, puzzle) == solution)
          << kernel.name << ' ' << to_digits(puzzle);
    }
  }
}

// If the search was changed on purpose, run ./dev bench and put the new count here.
TEST(Solve, DoesThePinnedAmountOfWork) {
  std::int64_t work = 0;
  for (const Puzzle& puzzle : workload(5000)) work += solve(puzzle).work;
  for (const Puzzle& puzzle : read_puzzles(corpus_text())) work += solve(puzzle).work;
  EXPECT_EQ(work, 4660864);
}

}  // namespace
}  // namespace mazecheck
