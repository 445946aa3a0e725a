#include <gtest/gtest.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/generators/generate.hpp"
#include "props/generators/planting.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

TEST(Shrinker, EndsAtTheFewestCellsThatStillFail) {
  Dice dice(1);
  const Puzzle start = with_cell(random_puzzle(dice, 60), {1, 2, 3}, true);
  const auto fails = [](const Puzzle& puzzle) { return puzzle.is_open({1, 2, 3}); };
  EXPECT_EQ(shrink(start, fails, [] { return false; }), with_cell(Puzzle{}, {1, 2, 3}, true));
  EXPECT_EQ(shrink(start, fails, [] { return true; }), start);
}

TEST(Shrinker, StraightensARouteAndStacksIt) {
  const auto is_solvable = [](const Puzzle& puzzle) { return solve(puzzle).answer != no_route; };
  const Puzzle least = shrink(corpus_puzzle("answer-18"), is_solvable, [] { return false; });
  EXPECT_EQ(least.open_cells(), 13);
  EXPECT_EQ(cube_distance(least), 12);
  // Three straight runs, along the cube's edges.
  for (const Cell cell : cells_that_are(true, least)) {
    EXPECT_GE(std::ranges::count(std::array{cell.layer % 4, cell.row % 4, cell.column % 4}, 0), 2)
        << to_text(least);
  }
}

TEST(HeavyShrinker, TakesNeverDownFromFiftyMovesToTheMinimumOfFifteenCells) {
  int at_minimum = 0;
  for (int seed = 1; seed <= 10; ++seed) {
    Dice dice(seed);
    const Route snake = grown(solve(corpus_puzzle("answer-52")).route, 50, 5000, dice);
    ASSERT_EQ(moves_of(snake), 50);
    VerifyOptions options = test_options();
    options.replay = {scrambled(padded(cube_of(snake), 30, dice), dice)};
    const Report report = verify(suspect_from(mutant_named("never-down")), options);
    at_minimum += counterexample_of(report).puzzle.open_cells() == 15 ? 1 : 0;
  }
  EXPECT_GE(at_minimum, 9);
}

}  // namespace
}  // namespace mazecheck
