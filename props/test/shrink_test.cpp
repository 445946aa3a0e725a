#include <gtest/gtest.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/generators/shrink.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

Puzzle shrink(const Puzzle& start, const std::function<bool(const Puzzle&)>& fails) {
  return rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(start, &simpler_puzzles), fails)
      .first;
}

TEST(Shrinker, EndsAtTheFewestCellsThatStillFail) {
  Random random(1);
  const Puzzle start = with_cell(random_puzzle(random, 60), {1, 2, 3}, true);
  const auto fails = [](const Puzzle& puzzle) { return puzzle.is_open({1, 2, 3}); };
  EXPECT_EQ(shrink(start, fails), with_cell(Puzzle{}, {1, 2, 3}, true));
}

TEST(Shrinker, StraightensARouteAndStacksIt) {
  const auto is_solvable = [](const Puzzle& puzzle) { return solve(puzzle).answer != no_route; };
  const Puzzle least = shrink(named(named_puzzles(), "answer-18", "puzzle").puzzle, is_solvable);
  EXPECT_EQ(least.open_cells(), 13);
  EXPECT_EQ(cube_distance(least), 12);
  // Three straight runs, along the cube's edges.
  for (const Cell cell : cells_that_are(true, least)) {
    EXPECT_GE(std::ranges::count(std::array{cell.layer % 4, cell.row % 4, cell.column % 4}, 0), 2)
        << to_text(least);
  }
}

TEST(Shrinker, KeepsPlatesEqualWhileItThinsThem) {
  const Plate plate = 0b00100'01110'00111'10010'00011;
  const auto has_twins = [](const Puzzle& puzzle) {
    return puzzle.plates[0] != 0 && puzzle.plates[1] == turned(puzzle.plates[0], 1);
  };
  EXPECT_EQ(shrink({{plate, turned(plate, 1)}}, has_twins).open_cells(), 2);
}

}  // namespace
}  // namespace mazecheck
