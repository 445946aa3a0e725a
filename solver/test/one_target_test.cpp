// The solver with one SIMD target compiled. The sanitized build sees a read past Highway's table.
#include <gtest/gtest.h>

#include <mazecheck/solver/text.hpp>

#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

TEST(OneSimdTarget, SolvesAWindingPuzzle) {
  ASSERT_EQ(search::kernels().size(), 1U);
  const Puzzle puzzle =
      read_puzzles(
          "010101100010101001010010010100101000010000110011101001010111011111000100100"
          "00100110100000111100000100101000001001000010101010")
          .at(0);
  EXPECT_EQ(solve(puzzle).answer, 26);
}

}  // namespace
}  // namespace mazecheck
