// The program behind ./dev props: the saved failures, and then one test for each property.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/escape.hpp"
#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "props/program/solver_under_test.hpp"
#include "props/runner/runner.hpp"

namespace mazecheck {

[[gnu::weak]] Callee solver_under_test() { return built_in_solver(); }

namespace {

namespace fs = std::filesystem;

struct Flags {
  std::string replay;
  std::string keep;
  std::string saved;
  std::string regressions = MAZECHECK_ROOT "/corpus/regressions/properties";
  std::size_t jobs = 0;
};

void add_flags(CLI::App& app, Flags& flags) {
  app.add_option("--replay", flags.replay,
                 "Check just the saved failure in this file, or those in this folder")
      ->check(CLI::ExistingPath | CLI::IsMember({"-"}));
  app.add_option("--keep", flags.keep,
                 "Copy a saved failure to the regressions, which every run checks")
      ->check(CLI::ExistingFile);
  app.add_option("--saved", flags.saved,
                 "Check just the saved failures and the regressions, or all but those")
      ->check(CLI::IsMember({"only", "skip"}));
  app.add_option("--regressions", flags.regressions,
                 "A folder instead of corpus/regressions/properties")
      ->check([&app](std::string folder) {
        return app.count("--keep") > 0 ? "" : CLI::ExistingDirectory(folder);
      });
  app.add_option("--jobs", flags.jobs,
                 "Check every property, so many at a time, up to the first failure")
      ->check(CLI::Range(1, 4096));
}

Runner runner_with(const RunnerSettings& settings) {
  return {solver_under_test(), reference_oracle(), options_for_the_solver(settings)};
}

/// Prints what is wrong, and returns the exit status.
int status_of(const TestResult& result) {
  fmt::print("{}", result.problem.value_or(""));
  return result.problem ? 1 : 0;
}

// Saved failures.

void keep(const fs::path& file, const fs::path& folder) {
  (void)read_cases(file);
  fs::create_directories(folder);
  const fs::path kept = (folder / file.filename()).replace_extension(".in");
  const std::string text = read_file(file);
  if (!create_atomically(kept, text) && read_file(kept) != text) {
    throw std::invalid_argument(kept.string() + " holds another case; rename the file first");
  }
  fmt::print("Kept as {}. Commit it, and every run checks it first.\n",
             printable(fs::proximate(kept).string()));
}

void print_note(const std::string& note) { fmt::print("{}\n", printable(note)); }

std::vector<SavedCase> cases_to_replay(const Flags& flags) {
  if (!flags.replay.empty()) return read_cases(flags.replay, {.on_note = print_note});
  if (flags.saved == "skip") return {};
  auto [cases, unreadable] = load_failures(default_failures_folder);
  for (const std::string& why : unreadable) print_note("Passed over: " + why);
  const SavedFailures regressions = load_failures(flags.regressions);
  // A regression that cannot be read guards nothing.
  if (!regressions.unreadable.empty()) throw std::invalid_argument(regressions.unreadable.front());
  cases.insert(cases.end(), regressions.cases.begin(), regressions.cases.end());
  return cases;
}

TestResult replay(Runner& runner, const Flags& flags) {
  const std::vector<SavedCase> cases = cases_to_replay(flags);
  if (cases.empty() && flags.saved == "only") return {"There are no saved cases.\n", 0};
  TestResult result = runner.replay(cases);
  if (result.problem || cases.empty()) return result;
  const int passed = result.passed_cases;
  fmt::print("{} saved {}.\n", passed, passed == 1 ? "case passes" : "cases pass");
  return result;
}

// With --jobs. RapidCheck's runner is not thread-safe, so each property gets a process.

int guarded(const std::function<int()>& run) try {
  int status = 2;
  on_large_stack([&] { status = run(); });
  return status;
} catch (const std::exception& error) {
  fmt::print(stderr, "properties: {}\n", error.what());
  return 2;
}

/// Runs each task in a process of its own, and ends the others once one fails.
int run_side_by_side(const std::vector<std::function<int()>>& tasks, std::size_t jobs) {
  (void)std::signal(SIGCHLD, SIG_DFL);  // Where it is ignored, no status can be read.
  std::set<pid_t> running;
  int status = 0;
  for (auto task = tasks.begin(); status == 0 && (task != tasks.end() || !running.empty());) {
    if (task == tasks.end() || running.size() == jobs) {
      int ended = 0;
      if (running.erase(wait(&ended)) > 0) status = WIFEXITED(ended) ? WEXITSTATUS(ended) : 1;
      continue;
    }
    (void)std::fflush(nullptr);
    const pid_t child = fork();
    if (child < 0) throw_errno("cannot start a process");
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      const int result = guarded(*task);
      _exit(std::fflush(nullptr) == 0 ? result : 2);
    }
    running.insert(child);
    ++task;
  }
  for (const pid_t child : running) kill(child, SIGKILL), waitpid(child, nullptr, 0);
  return status;
}

int check_every_property(const Flags& flags, const RunnerSettings& settings) {
  const auto replay_saved = [&] {
    Runner runner = runner_with(settings);
    return status_of(replay(runner, flags));
  };
  if (const int status = run_side_by_side({replay_saved}, 1); status != 0) return status;

  fmt::print("seed {}\n", settings.seed);
  Properties order = shortest_first();
  // The longest property starts first, or it would end long after the rest.
  std::rotate(order.begin(), order.end() - 1, order.end());
  std::vector<std::function<int()>> tasks;
  for (const Property* property : order) {
    tasks.emplace_back([=] {
      const Stopwatch stopwatch;
      const TestResult result = runner_with(settings).test(*property);
      const std::string name = property->suite + '.' + property->test;
      result.problem ? fmt::print("FAILED {}\n", name)
                     : fmt::print("ok {:9} cases {:5.1f} s  {}\n", result.passed_cases,
                                  stopwatch.seconds(), name);
      return status_of(result);
    });
  }
  const int status = run_side_by_side(tasks, flags.jobs);
  if (status == 0) fmt::print("All properties hold.\n");
  return status;
}

// Under GoogleTest.

// NOLINTBEGIN(readability-identifier-naming): GoogleTest's names.

/// A fatal failure here keeps every test from running.
struct SavedCasesFirst : testing::Environment {
  SavedCasesFirst(Runner& runner, const Flags& flags) : runner(runner), flags(flags) {}
  void SetUp() override {
    if (const TestResult result = replay(runner, flags); result.problem) FAIL() << *result.problem;
  }
  Runner& runner;
  const Flags& flags;
};

struct PropertyTest : testing::Test {
  PropertyTest(Runner& runner, const Property& property) : runner(runner), property(property) {}
  void TestBody() override {
    const TestResult result = runner.test(property);
    if (result.problem) FAIL() << *result.problem;
    fmt::print("{}\n", result.summary);
  }
  Runner& runner;
  const Property& property;
};

// NOLINTEND(readability-identifier-naming)

int run_tests(Runner& runner, const Flags& flags, std::uint64_t seed) {
  if (GTEST_FLAG_GET(repeat) == 0) {
    throw std::invalid_argument("--gtest_repeat=0 would check nothing");
  }
  for (const Property* property : shortest_first()) {
    testing::RegisterTest(property->suite.c_str(), property->test.c_str(), nullptr, nullptr,
                          "props/properties.cpp", 1,
                          [&runner, property] { return new PropertyTest(runner, *property); });
  }
  testing::AddGlobalTestEnvironment(new SavedCasesFirst(runner, flags));
  if (!GTEST_FLAG_GET(list_tests)) fmt::print("seed {}\n", seed);
  const int status = RUN_ALL_TESTS();
  // GoogleTest would pass with a mistyped filter. Only a shard may have nothing to do.
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (tests.reportable_test_count() > 0 || std::getenv("GTEST_TOTAL_SHARDS") != nullptr) {
    return status;
  }
  fmt::print(stderr, "No property ran. --gtest_list_tests gives their names.\n");
  return 1;
}

int run(const Flags& flags) {
  if (!flags.keep.empty()) return keep(flags.keep, flags.regressions), 0;
  const RunnerSettings settings = settings_from_rc_params();
  const bool only_replays = !flags.replay.empty() || flags.saved == "only";
  if (flags.jobs > 0 && !only_replays) return check_every_property(flags, settings);
  Runner runner = runner_with(settings);
  return only_replays ? status_of(replay(runner, flags)) : run_tests(runner, flags, settings.seed);
}

}  // namespace
}  // namespace mazecheck

int main(int argc, char** argv) {
  using namespace mazecheck;
  const int all_arguments = argc;
  testing::InitGoogleTest(&argc, argv);
  CLI::App app("Checks the solver's properties. It takes GoogleTest's flags too.");
  Flags flags;
  add_flags(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return guarded([&] {
    if (flags.jobs > 0 && argc < all_arguments) {
      throw std::invalid_argument("--jobs runs every property, so it takes no GoogleTest flag");
    }
    return run(flags);
  });
}
