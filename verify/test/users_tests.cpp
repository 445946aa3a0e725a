// A user's own GoogleTest program, for test_surroundings.py. Each test is there for a right solver
// and for a wrong one. Both recurse as deeply as a judge allows.
#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>

namespace {

using namespace mazecheck;

int after_recursing(int depth, int answer) {
  volatile int kept[250];
  kept[0] = answer;
  return depth == 0 ? answer : std::min<int>(after_recursing(depth - 1, answer), +kept[0]);
}

int right(const Puzzle& puzzle) { return after_recursing(10'000, solve(puzzle).answer); }
int wrong(const Puzzle& puzzle) { return right(puzzle) + 2; }

VerifyOptions few() { return {.cases = 3, .family = "moves", .shrink_seconds = 0}; }

TEST(RightAssertion, Passes) { EXPECT_TRUE(solves_puzzles(right, few())); }
TEST(WrongAssertion, Fails) { EXPECT_TRUE(solves_puzzles(wrong, few())); }

MAZECHECK_TEST_SUITE(RightSuite, right, few());
MAZECHECK_TEST_SUITE(WrongSuite, wrong, few());

MAZECHECK_PROPERTY(RightProperty, Holds, (Turns turns), .cases = 3) {
  RC_ASSERT(right(turned(Puzzle{}, turns)) == no_route);
}
MAZECHECK_PROPERTY(WrongProperty, Fails, (Turns turns), .cases = 3) {
  RC_ASSERT(wrong(turned(Puzzle{}, turns)) == no_route);
}

}  // namespace
