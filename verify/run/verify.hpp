// A run is a chain of steps, each from one value to the next:
//
//   options -> Plan -> Search -> a Failure, investigated and explained -> RunResult -> Report
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/failures/investigation.hpp"
#include "verify/run/outside_program.hpp"

namespace mazecheck {

inline constexpr std::int64_t default_cases = 500;
inline constexpr std::int64_t most_cases_if_quick = 32 * default_cases;
/// The built-in solver's default number of cases.
inline constexpr std::int64_t full_run_cases = 1'000'000;

/// What a run is busy with.
enum class Step : std::uint8_t { checking, confirming, shrinking, explaining };

/// The library's options, and those that only the project's own commands need.
struct RunOptions : VerifyOptions {
  /// If not empty, just these are tried.
  std::vector<SavedCase> replay{};
  /// A run on one family never uses the corpus, which would fill most of it.
  bool use_corpus = true;
  /// Whether a program that is cheap to run gets more than `cases`.
  bool goes_on_if_quick = false;
  std::int64_t shrink_runs = 2000;
  /// The time spent looking for a likely cause.
  double explain_seconds = 20;
  /// Once this is true, the run reports what it has found so far.
  Cancelled interrupted = never_cancelled;
  /// Is told the number of the suspect's runs within the step so far.
  std::function<void(Step, std::int64_t)> on_progress = [](Step, std::int64_t) {};
  /// Gives the command that replays a saved failure.
  std::function<std::string(const std::filesystem::path&)> replay_command{};
  /// Gives the lines that tell the user what to try next.
  std::function<std::vector<std::string>(Verdict)> advice{};
};

/// Throws std::invalid_argument for options that make no sense.
Report run_verification(Callee callee, const RunOptions& options,
                        const Oracle& oracle = solver_oracle());

}  // namespace mazecheck
