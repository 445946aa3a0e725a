// What the two halves of a user's fuzz target share: one reads libFuzzer's flags, the other checks.
#pragma once

#include <cstdint>
#include <string>

namespace mazecheck::fuzz {

struct OwnRun {
  std::uint64_t seed = 0;
  /// Whether it was started by -jobs or -fork.
  bool is_worker = false;
  /// Whether the inputs are files that the user named, each of which must be checked whole.
  bool replays_files = false;
  std::int64_t inputs = 0;
  std::int64_t puzzles_checked = 0;
};

extern OwnRun own_run;

/// Ends the process with status 2, which is neither a pass nor a finding.
[[noreturn]] void refuse(const std::string& cause);

}  // namespace mazecheck::fuzz
