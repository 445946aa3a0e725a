// A property as a test: its saved failures, and then new cases under RapidCheck's runner.
#pragma once

#include "props/failures/investigation.hpp"

namespace mazecheck {

/// RapidCheck would read "max_success=1e6" as 1, ignore a mistyped key, and pass without a case on
/// "max_success=0" or "reproduce=…". This throws std::invalid_argument for them all.
RunnerSettings settings_from_rc_params();

class Runner {
 public:
  struct Options {
    RunnerSettings settings;
    std::filesystem::path folder = default_failures_folder;
    /// Gives the lines that say what to do with a saved failure.
    std::function<std::string(const std::filesystem::path&)> next_steps{};
    Isolation::Options isolation{};
  };

  Runner(Callee callee, Oracle oracle, Options options);

  /// Each call goes on to new cases, for --gtest_repeat.
  TestResult test(const Property& property);

  /// Checks each case on every SIMD target, up to the first that fails.
  TestResult replay(const std::vector<SavedCase>& cases);

  /// For a caller with cases of its own. `follow` investigates a failure, and describes it.
  [[nodiscard]] const Checker& checker() const { return checker_; }
  std::string follow(const Failure& failure);

 private:
  [[nodiscard]] InvestigationOptions investigation_options() const;
  [[nodiscard]] std::string block_for(const Finding& finding) const;

  Callee callee_;
  Oracle oracle_;
  Options options_;
  /// The file that is being replayed, if one is.
  std::filesystem::path replayed_;
  Isolation isolation_;
  Checker checker_;
};

/// The options with which ./dev props checks the built-in solver.
Runner::Options options_for_the_solver(const RunnerSettings& settings);

/// The properties, sorted by `cases * answers`, so that most failures show within a second or two.
Properties shortest_first();

}  // namespace mazecheck
