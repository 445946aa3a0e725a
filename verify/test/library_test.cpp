// What a user's own tests get from the public headers. It holds each name that the manual shows.
#include <algorithm>
#include <csignal>
#include <latch>
#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>
#include <thread>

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

MAZECHECK_PROPERTY(LibraryProperty, TakesEachArgument,
                   (Puzzle puzzle, Turns turns, Order order, Cell cell), .cases = 100) {
  const int answer = solver_answer(puzzle);
  RC_ASSERT(solver_answer(mirrored(reordered(turned(puzzle, turns), order))) == answer);
  RC_ASSERT(rank_of(solver_answer(with_cell(puzzle, cell, true))) <= rank_of(answer));
}

RC_GTEST_PROP(LibraryProperty, MayBeRapidChecksOwn, (Turns turns)) {
  const Puzzle puzzle = *puzzles("alike");
  RC_ASSERT(solver_answer(turned(puzzle, turns)) == solver_answer(puzzle));
}

TEST(HeavyLibrary, ChecksAsManyCasesAsItIsToldAndOtherwiseFarMore) {
  int runs = 0;
  const auto wrong_later = [&](const Puzzle& puzzle) {
    return ++runs > 1500 ? 0 : solve(puzzle).answer;
  };
  testing::internal::CaptureStdout();
  EXPECT_TRUE(
      solves_puzzles(wrong_later, {.seed = 7, .cases = 1000, .family = "moves", .out = ""}));
  EXPECT_EQ(testing::internal::GetCapturedStdout(),
            "mazecheck: no failure in 1000 cases, with seed 7\n");
  runs = 0;
  const testing::AssertionResult result =
      solves_puzzles(wrong_later, {.family = "moves", .shrink_seconds = 0, .out = ""});
  EXPECT_FALSE(result);
  EXPECT_NE(std::string(result.message()).find("\nactual    0\n"), std::string::npos)
      << result.message();
}

TEST(Library, GivesAReportInEveryFormat) {
  VerifyOptions options{.seed = 3, .cases = 100, .jobs = 4, .family = "moves", .out = ""};
  options.seconds = 100 * std::min<double>(options.seconds, 5);
  options.shrink_seconds = 0;
  const Report report = verify(suspect_from([](const Puzzle&) { return no_route; }), options);
  EXPECT_EQ(std::tie(report.verdict, report.seed), std::tuple(Verdict::wrong_answer, 3U));
  const Counterexample& found = report.counterexample.value();
  EXPECT_EQ(found.expected, solver_answer(found.puzzle));
  EXPECT_EQ(found.actual, "-1");
  for (const std::string& text :
       {to_text(report), to_json(report), to_junit(report), to_svg(report)}) {
    EXPECT_NE(text.find("wrong-answer"), std::string::npos) << text;
  }
}

TEST(Library, KeepsOneStateForAFunctionHoweverItIsCalled) {
  const Suspect suspect = suspect_from(
      [calls = 0](const Puzzle&) mutable { return Solution{.answer = ++calls, .route = {}}; });
  EXPECT_EQ(suspect.run({}, never_cancelled).answer, 1);
  EXPECT_EQ(suspect.solve({}).answer, 2);
  EXPECT_EQ(callee_for(suspect).ask({}, never_cancelled).answer, 3);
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
    RunOptions options = test_options();
    options.seed = 42;
    options.replay = cases_of({Puzzle{{0b00110}}});
    (void)verify(suspect_from(solver), options);
  };
  const char* note = "with seed 42:\n0 1 1 0 0\n0 0 0 0 0\n";
  EXPECT_EXIT(checks([](const Puzzle&) -> int { std::abort(); }), testing::KilledBySignal(SIGABRT),
              note);
  EXPECT_EXIT(checks([](const Puzzle&) { return recurse(0); }), testing::KilledBySignal(SIGSEGV),
              note);
  EXPECT_EXIT(rc::check([](Puzzle) { std::abort(); }), testing::KilledBySignal(SIGABRT),
              "was given:\n[01] ");
}

TEST(HeavyLibraryDeathTest, AnyExitOrAHangFailsAndSavesItsPuzzle) {
  const Puzzle puzzle{{0b00110}};
  const auto hang = [](int) {
    for (;;) pause();
  };
  for (void (*end)(int) :
       std::vector<void (*)(int)>{std::exit, std::quick_exit, _exit, _Exit, hang}) {
    const TemporaryFolder folder;
    RunOptions options{
        {.shrink_seconds = 0, .out = folder.path(), .hang_seconds = end == hang ? 0.1 : 1e9},
        cases_of({puzzle})};
    EXPECT_EXIT((void)verify(suspect_from([&](const Puzzle&) { return end(0), 0; }), options),
                testing::ExitedWithCode(1),
                end == hang ? "0 1 1 0 0\n.*still running" : "0 1 1 0 0\n.*exit\\(\\)");
    EXPECT_EQ(load_failures(folder.path()).cases.at(0).puzzle, puzzle);
  }
}

TEST(HeavyLibraryDeathTest, ACrashOnTheSolversOwnThreadIsBlamedOnItsOwnPuzzle) {
  // The other job's puzzle is still being solved at that moment.
  for (const int guilty : {0, 1}) {
    const TemporaryFolder folder;
    std::latch both_begun(2);
    const pid_t test_process = getpid();
    const auto solver = [&](const Puzzle& puzzle) {
      const bool is_the_run = getppid() == test_process;
      if (is_the_run) both_begun.arrive_and_wait();
      if (puzzle == corpus()[guilty].puzzle) std::thread(std::abort).join();
      if (is_the_run) std::latch(1).wait();  // For ever.
      return solve(puzzle).answer;
    };
    EXPECT_EXIT((void)solves_puzzles(solver, {.jobs = 2, .out = folder.path()}),
                testing::KilledBySignal(SIGABRT), "crash: the process must end");
    const std::vector<SavedCase> saved = load_failures(folder.path()).cases;
    ASSERT_EQ(saved.size(), 1U);
    EXPECT_EQ(saved[0].puzzle, corpus()[guilty].puzzle);
  }
}

}  // namespace
}  // namespace mazecheck
