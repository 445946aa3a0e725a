#include "fuzz/mutator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "fuzz/puzzles.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck::fuzz {
namespace {

TEST(FuzzInput, OpensOneCellAByte) {
  const std::array<std::uint8_t, 4> bytes{0, 26, 124, 125 + 26};
  EXPECT_EQ(decode(bytes.data(), bytes.size()), (Puzzle{{1, 2, 0, 0, 1 << 24}}));
}

TEST(Mutator, FlipsTurnsSwapsAndCopiesWithinThePlates) {
  Dice dice(1);
  const Puzzle start = random_puzzle(dice, 30);
  std::set<Puzzle> made;
  for (int count = 0; count < 4000; ++count) made.insert(mutated(start, dice));
  const auto [a, b, c, d, e] = start.plates;
  EXPECT_TRUE(made.contains({{a ^ 1, b, c, d, e}}));
  EXPECT_TRUE(made.contains({{turned(a, 1), b, c, d, e}}));
  EXPECT_TRUE(made.contains({{b, a, c, d, e}}));
  EXPECT_TRUE(made.contains({{a, a, c, d, e}}));
  for (const Puzzle& puzzle : made) ASSERT_LE(std::ranges::max(puzzle.plates), full_plate);
}

TEST(Mutator, CrossesEveryChoiceOfPlates) {
  Dice dice(1);
  std::set<Puzzle> made;
  for (int count = 0; count < 500; ++count) {
    made.insert(crossed({{1, 1, 1, 1, 1}}, {{2, 2, 2, 2, 2}}, dice));
  }
  EXPECT_EQ(made.size(), 32U);
}

}  // namespace
}  // namespace mazecheck::fuzz
