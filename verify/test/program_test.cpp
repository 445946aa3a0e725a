#include "verify/programs/program.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <sstream>
#include <thread>
#include <utility>

#include "base/files.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

constexpr const char* misbehave = MAZECHECK_BIN "/misbehave";

/// Sparse puzzles only, so that the reference is quick under sanitizers too.
RunOptions few_cases() {
  RunOptions options = test_options();
  options.cases = 6;
  options.shrink_runs = 1;
  options.family = "needle";
  return options;
}

Report judged_command(const Words& command, const RunOptions& options) {
  return verify(prepare({.command = command}).callee, options);
}

Report judged(Words arguments, Limits limits = {}, const RunOptions& options = few_cases()) {
  arguments.insert(arguments.begin(), misbehave);
  return verify(prepare({.command = arguments, .limits = limits}).callee, options);
}

Report printing(const std::string& output, const RunOptions& options = few_cases()) {
  return judged_command({"printf", "%s", output}, options);
}

Reply run_once(const PreparedProgram& program) { return program.callee.ask({}, never_cancelled); }

void expect_verdict(const Report& report, Verdict verdict, const std::string& actual) {
  EXPECT_EQ(name_of(report.verdict), name_of(verdict));
  EXPECT_EQ(counterexample_of(report).actual, actual);
}

/// Returns how many processes the file lists.
int expect_all_dead(const std::filesystem::path& pid_file) {
  std::istringstream pids(read_file(pid_file));
  int count = 0;
  for (pid_t pid = 0; pids >> pid; ++count) EXPECT_NE(kill(pid, 0), 0) << pid;
  return count;
}

TEST(Program, PassesWhateverSpaceSurroundsTheAnswerOrGoesToStandardError) {
  for (const char* mode : {"right", "spaces", "debug-errors"}) {
    EXPECT_EQ(judged({mode}).verdict, Verdict::pass) << mode;
  }
}

TEST(Program, TimesOutIfItSpinsOrSleeps) {
  for (const char* mode : {"spin", "sleep"}) {
    const Reply reply =
        run_once(prepare({.command = {misbehave, mode}, .limits = {.seconds = 0.2}}));
    EXPECT_EQ(reply.verdict, Verdict::timeout);
    EXPECT_EQ(reply.actual, "still running after 0.2 s");
  }
}

TEST(Program, IsStoppedIfItFloodsEitherOutput) {
  expect_verdict(judged({"flood-output"}), Verdict::output_limit, "over 1 MB on standard output");
  const Report report = judged({"flood-errors"});
  expect_verdict(report, Verdict::output_limit, "over 64 MB on standard error");
  EXPECT_LT(counterexample_of(report).errors.size(), 7000U);
}

TEST(Program, IsStoppedIfItOrItsChildEatsMemory) {
  for (const char* mode : {"eat-memory", "eat-memory-in-child"}) {
    expect_verdict(judged({mode}, {.memory_bytes = 64 * megabyte}), Verdict::memory_limit,
                   "over 64 MB of memory");
  }
}

TEST(Program, IsNotChargedForTheHarnessesMemory) {
  const std::vector<char> ballast(128 * megabyte, 'x');
  EXPECT_EQ(judged({"right"}, {.memory_bytes = 64 * megabyte}).verdict, Verdict::pass);
  EXPECT_EQ(ballast.back(), 'x');
}

TEST(Program, CrashesIfItEndsBadlyEvenAfterTheRightAnswer) {
  expect_verdict(judged({"signal"}), Verdict::crash, "killed by signal 9 (Killed)");
  const Report report = judged({"exit"});
  expect_verdict(report, Verdict::crash, "exit status 3");
  EXPECT_EQ(counterexample_of(report).errors, "something broke\n");
}

TEST(Program, HasBadOutputUnlessItPrintsOnePlainInteger) {
  const Report chatty = judged({"debug-output"});
  EXPECT_EQ(chatty.verdict, Verdict::bad_output);
  EXPECT_NE(counterexample_of(chatty).detail.find("is the right answer"), std::string::npos);
  EXPECT_EQ(counterexample_of(printing("debug\n7")).detail,
            "Its last line, 7, is not the right answer either.");
  for (const char* output : {"", "-", "+12", "012", "-0", "12.0", "12 12", "$(true)"}) {
    expect_verdict(printing(output), Verdict::bad_output, output);
  }
}

TEST(Program, IsWrongIfItsAnswerOnlyWrapsRoundToTheRightOne) {
  RunOptions options = few_cases();
  options.replay = cases_of({Puzzle{}});
  for (const char* output : {"4294967295", "18446744073709551615"}) {
    expect_verdict(printing(output, options), Verdict::wrong_answer, output);
  }
}

TEST(Program, IsAskedAboutStandardInputIfItNeverReadsIt) {
  RunOptions options = few_cases();
  options.explain_seconds = 1e9;
  const Report report = printing("12", options);
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_NE(counterexample_of(report).likely_cause.find("standard input"), std::string::npos);
  const Report reading = judged_command({"sh", "-c", "read row; echo -1"}, options);
  EXPECT_NE(counterexample_of(reading).likely_cause.find("straight ones too"), std::string::npos)
      << to_text(reading);
}

TEST(Program, IsAskedAboutFilesAfterACrashOnlyIfItMissedOne) {
  RunOptions options = few_cases();
  options.explain_seconds = 1e9;
  EXPECT_EQ(counterexample_of(judged({"exit"}, {}, options)).likely_cause, "");
  EXPECT_EQ(counterexample_of(printing("banner", options)).likely_cause, "");
  const TemporaryFolder folder;
  write_file(folder.path() / "a.py", "open('input.txt')");
  const Report report = verify(prepare({folder.path() / "a.py"}).callee, options);
  EXPECT_NE(counterexample_of(report).likely_cause, "");
}

TEST(Program, IsNotAskedAboutFilesHoweverItReadsStandardInput) {
  RunOptions options = few_cases();
  options.explain_seconds = 1e9;
  for (const Words& command :
       {Words{"sh", "-c", "cat >/dev/null"}, Words{"sh", "-c", "cat /dev/stdin >/dev/null; echo 0"},
        Words{misbehave, "map-input"}}) {
    const PreparedProgram program = prepare({.command = command});
    const Report report = verify(program.callee, options);
    EXPECT_EQ(counterexample_of(report).likely_cause.find("file"), std::string::npos)
        << to_text(report);
    EXPECT_EQ(program.advice(report.verdict), Words{}) << command.back();
  }
}

TEST(Program, IsOfferedAnInputFileIfItFailsWithoutReadingAndHasNone) {
  const PreparedProgram program = prepare({.command = {"echo", "0"}});
  EXPECT_FALSE(run_behind(run_once(program)).has_read_input);
  EXPECT_NE(program.advice(Verdict::wrong_answer).at(0).find("--input-file"), std::string::npos);
  EXPECT_EQ(program.advice(Verdict::pass), Words{});
  EXPECT_EQ(
      prepare({.command = {"echo", "0"}, .input_file = "in.txt"}).advice(Verdict::wrong_answer),
      Words{});
}

// The program's eight processes share one processor, so it takes at least 0.8 s of wall time. A
// busy machine only makes it wait longer.
TEST(Program, IsNotChargedForWaitingForAProcessor) {
  if (std::thread::hardware_concurrency() < 2) {
    GTEST_SKIP() << "with one processor, it would wait on an idle machine too";
  }
  const Reply reply =
      run_once(prepare({.command = {misbehave, "crowded"}, .limits = {.seconds = 0.6}}));
  EXPECT_EQ(name_of(reply.verdict), "pass") << reply.actual;
}

TEST(Program, IsChargedTheProcessorTimeOfAChildThatItNeverWaitsFor) {
  const TemporaryFolder folder;
  const std::filesystem::path done = folder.path() / "done";
  const PreparedProgram program = prepare({.command = {misbehave, "work-in-child", done}});
  // It is stopped one poll after the work is done, so that it is measured in between.
  bool was_done = false;
  const Reply reply = program.callee.ask({}, [&] { return std::exchange(was_done, exists(done)); });
  EXPECT_GE(run_behind(reply).cpu_seconds, 0.05);
}

TEST(Program, GetsNoVerdictIfItsInterpreterIsMissing) {
  EXPECT_EQ(judged_command({"env", "no-such-python"}, few_cases()).verdict, Verdict::inconclusive);
}

TEST(Program, IsFlakyIfItAnswersAtRandom) { EXPECT_EQ(judged({"random"}).verdict, Verdict::flaky); }

TEST(Program, LeavesNoChildBehindWhetherItPassesOrHangs) {
  const TemporaryFolder folder;
  RunOptions options = few_cases();
  options.jobs = 3;
  EXPECT_EQ(judged({"daemon", folder.path() / "passed"}, {}, options).verdict, Verdict::pass);
  EXPECT_EQ(expect_all_dead(folder.path() / "passed"), 6);
  EXPECT_EQ(judged({"daemon-sleep", folder.path() / "hung"}, {.seconds = 0.5}).verdict,
            Verdict::timeout);
  EXPECT_GT(expect_all_dead(folder.path() / "hung"), 0);
}

TEST(Program, GetsNoVerdictIfItCannotStartAndIsNeverGivenToAShell) {
  const TemporaryFolder folder;
  const std::filesystem::path script = folder.path() / "script";
  write_file(script, "echo -1\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  for (const std::string& name :
       {script.string(), std::string("no-such-program"), std::string("/no/such")}) {
    const Report report = judged_command({name}, few_cases());
    EXPECT_EQ(report.verdict, Verdict::inconclusive);
    EXPECT_NE(report.notes.at(0).find(name), std::string::npos);
  }
}

}  // namespace
}  // namespace mazecheck
