#include <gtest/gtest.h>

#include "props/puzzles/oracle.hpp"
#include "verify/families/hunt.hpp"

namespace mazecheck {
namespace {

TEST(HeavyHunt, FindsALongAnswer) {
  const ScoredPuzzle best =
      hunt(Goal::longest, 1, 1, [](const ScoredPuzzle& found) { return found.score >= 54; });
  EXPECT_GE(best.score, 54);
  EXPECT_EQ(reference_answer(best.puzzle), best.score);
}

TEST(HeavyHunt, FindsACostlyPuzzle) {
  const ScoredPuzzle best =
      hunt(Goal::slowest, 1, 1, [](const ScoredPuzzle& found) { return found.score >= 200'000; });
  EXPECT_GE(best.score, 200'000);
  EXPECT_EQ(solve(best.puzzle).work, best.score);
}

}  // namespace
}  // namespace mazecheck
