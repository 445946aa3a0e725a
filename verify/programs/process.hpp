// Runs one program once, within limits, and leaves nothing of it behind.
#pragma once

#include "base/files.hpp"
#include "verify/programs/children.hpp"
#include "verify/run/outside_program.hpp"

namespace mazecheck {

inline constexpr std::int64_t megabyte = std::int64_t{1} << 20;

struct Limits {
  /// Wall time, less the time spent waiting for a processor: what an idle machine would have taken.
  double seconds = 10;
  std::int64_t memory_bytes = 512 * megabyte;
  std::int64_t output_bytes = megabyte;
  /// For standard error, and for each file that a source writes. A judge ignores these.
  std::int64_t file_bytes = 64 * megabyte;
};

/// Its verdict is `pass` for exit status 0, `inconclusive` if cancelled, or else how it misbehaved.
struct Finished : Reply, ProgramRun {
  std::string output;
  /// The memory that it touched. Unlike the peak, this counts nothing of the parent's.
  std::int64_t touched_bytes = 0;
  /// The signal that ended it, or 0.
  int signal = 0;
};

/// A nameless file with that text.
Descriptor file_holding(std::string_view text);

/// Throws StartError if the program cannot be started.
Finished run_process(const Command& command, std::string_view input, const Limits& limits,
                     const Cancelled& cancelled);

}  // namespace mazecheck
