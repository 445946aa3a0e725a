// A run is a chain of steps, each from one value to the next:
//
//   options -> Plan -> Search -> a Failure, confirmed, shrunk and explained -> Findings -> Report
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/failures/files.hpp"

namespace mazecheck {

/// The built-in solver's default number of cases, and the most that any quick suspect gets.
inline constexpr std::int64_t full_run_cases = 750'000;

/// The library's options, and those that only the program and the tests need.
struct RunOptions : VerifyOptions {
  /// Like `replay`, but with the values and answers that were saved with the puzzles.
  std::vector<SavedCase> replayed_files{};
  /// Gives the lines that tell the user what to try next.
  std::function<std::vector<std::string>(Verdict)> advice{};
  /// If set, it gives the expected answers. Tests use it to make the harness itself wrong.
  std::function<Solution(const Puzzle&)> trusted{};
};

Report run_verification(const Suspect& suspect, RunOptions options);

}  // namespace mazecheck
