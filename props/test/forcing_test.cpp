#include "props/puzzles/forcing.hpp"

#include <gtest/gtest.h>

#include "props/generators/families.hpp"
#include "props/puzzles/oracle.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

/// Calls `visit(forcing, best solution)` for each puzzle of so many cases.
void force_routes(int cases, const auto& visit) {
  for (int index = 0; index < cases; ++index) {
    const auto [puzzle, stacking] = generate(planted_mix(), 1, index);
    Forcing forcing(puzzle, stacking);
    ASSERT_EQ(forcing.puzzle(), puzzle);
    Solution solution;
    do {
      solution = solve(forcing.puzzle());
      visit(forcing, solution);
    } while (forcing.go_on_from(solution));
  }
}

TEST(Forcing, NeverPromisesARouteThatIsNotThere) {
  force_routes(30, [](const Forcing& forcing, const Solution& best) {
    ASSERT_TRUE(is_no_worse(best.answer, forcing.bound()));
  });
}

// A solver's mistake shows where its answer must be just the bound, and few stackings reach that.
TEST(HeavyForcing, OftenLeavesOneBestStackingAmongManyOpenCells) {
  int puzzles = 0;
  int needles = 0;
  int with_equal_plates = 0;
  force_routes(200, [&](const Forcing& forcing, const Solution& best) {
    const Puzzle& puzzle = forcing.puzzle();
    ++puzzles;
    if (best.answer != forcing.bound() || best.answer <= shortest_possible) return;
    needles += puzzle.open_cells() > 40 && stackings_with(puzzle, best.answer, 3).size() == 2;
    with_equal_plates += std::ranges::count(puzzle.plates, puzzle.plates[0]) > 1;
  });
  EXPECT_GT(needles, puzzles / 100);
  EXPECT_GT(with_equal_plates, puzzles / 200);
}

}  // namespace
}  // namespace mazecheck
