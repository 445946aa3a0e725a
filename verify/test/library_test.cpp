// What a user's own tests get from the public headers.
#include <algorithm>
#include <csignal>
#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>

#include "base/files.hpp"
#include "props/failures/files.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

MAZECHECK_TEST_SUITE(HeavySuite, solve, {.cases = 20, .out = ""});

TEST(HeavyLibrary, RegistersOneTestForEachPropertyThatTheSolverCanServe) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  int tests = 0;
  for (int index = 0; index < all.total_test_suite_count(); ++index) {
    if (all.GetTestSuite(index)->name() == std::string("HeavySuite")) {
      tests = all.GetTestSuite(index)->total_test_count();
    }
  }
  // It has no distance, no text and no threads, which rules out four. One test is the next one.
  EXPECT_EQ(tests, std::ssize(properties()) - 4 + 1);
}

TEST(HeavySuite, MayHoldTheUsersOwnTestsToo) { EXPECT_EQ(solve(Puzzle{}).answer, no_route); }

TEST(HeavyLibrary, GoesOnPastFiveHundredCasesWithAQuickFunction) {
  int runs = 0;
  const auto wrong_later = [&](const Puzzle& puzzle) {
    return ++runs > 1500 ? 0 : solve(puzzle).answer;
  };
  VerifyOptions options = test_options();
  options.cases = 1000;
  EXPECT_TRUE(solves_puzzles(wrong_later, options));
  runs = 0;
  const testing::AssertionResult result = solves_puzzles(wrong_later, test_options());
  EXPECT_FALSE(result);
  EXPECT_NE(std::string(result.message()).find("\nactual    0\n"), std::string::npos)
      << result.message();
}

TEST(Library, PrintsAPuzzleAsItsPlates) {
  const Puzzle puzzle{{1, 0, 0, 0, 2}};
  EXPECT_TRUE(testing::PrintToString(puzzle).starts_with(
      "\n   . # # # #   # # # # #   # # # # #   # # # # #   # . # # #\n"));
  EXPECT_EQ(rc::toString(puzzle), testing::PrintToString(puzzle));
}

TEST(Library, GivesGeneratorsByNameThatShrink) {
  const auto is_solvable = [](const Puzzle& puzzle) { return solve(puzzle).answer != no_route; };
  EXPECT_EQ(rc::shrinkable::findLocalMin(puzzles("needle")(rc::Random(1)), is_solvable)
                .first.open_cells(),
            13);
  const auto turns_last = [](const Turns& turns) { return turns[4] != 0; };
  const auto turns = rc::gen::suchThat(rc::gen::arbitrary<Turns>(), turns_last)(rc::Random(1));
  EXPECT_EQ(std::ranges::count(rc::shrinkable::findLocalMin(turns, turns_last).first, 0), 4);
  EXPECT_THROW(puzzles("none"), std::invalid_argument);
}

int recurse(int depth) {
  volatile int kept[100] = {depth};
  return depth < 0 ? 0 : recurse(depth + 1) + kept[0];
}

// Under a sanitizer its own handler would end the process, so these run only in the optimized
// build.
TEST(HeavyLibraryDeathTest, ACrashPrintsTheSeedAndThePuzzleAndIsStillACrash) {
  const auto checks = [](int (*solver)(const Puzzle&)) {
    VerifyOptions options = test_options();
    options.seed = 42;
    options.replay = {Puzzle{{0b00110}}};
    (void)solves_puzzles(solver, options);
  };
  const char* note = "with seed 42:\n0 1 1 0 0\n0 0 0 0 0\n";
  EXPECT_EXIT(checks([](const Puzzle&) -> int { std::abort(); }), testing::KilledBySignal(SIGABRT),
              note);
  EXPECT_EXIT(checks([](const Puzzle&) { return recurse(0); }), testing::KilledBySignal(SIGSEGV),
              note);
  EXPECT_EXIT(rc::check([](Puzzle) { std::abort(); }), testing::KilledBySignal(SIGABRT),
              "with seed [0-9]+:\n[01] ");
}

TEST(HeavyLibraryDeathTest, AnExitOrAHangFailsAndSavesItsPuzzle) {
  const Puzzle puzzle{{0b00110}};
  for (const bool hangs : {false, true}) {
    const TemporaryFolder folder;
    const auto solver = [&](const Puzzle&) -> int {
      while (hangs) pause();
      std::exit(0);
    };
    EXPECT_EXIT((void)solves_puzzles(solver, {.replay = {puzzle},
                                              .shrink_seconds = 0,
                                              .out = folder.path(),
                                              .hang_seconds = hangs ? 0.1 : 1e9}),
                testing::ExitedWithCode(1),
                hangs ? "0 1 1 0 0\n.*still running" : "0 1 1 0 0\n.*exit\\(\\)");
    EXPECT_EQ(load_failures(folder.path()).cases.at(0).puzzle, puzzle);
  }
}

}  // namespace
}  // namespace mazecheck
