// Runs one program once, within limits, and leaves nothing of it behind.
#pragma once

#include <mazecheck/props/suspect.hpp>

#include "verify/programs/children.hpp"

namespace mazecheck {

inline constexpr std::int64_t megabyte = std::int64_t{1} << 20;

struct Limits {
  /// See Finished::seconds.
  double seconds = 10;
  std::int64_t memory_bytes = 512 * megabyte;
  std::int64_t output_bytes = megabyte;
  /// Generous, since a judge ignores what is written there.
  std::int64_t error_bytes = 64 * megabyte;
};

struct Finished {
  /// `pass` for exit status 0, `inconclusive` if cancelled, or else how it misbehaved.
  Verdict verdict = Verdict::pass;
  /// How it misbehaved, in words.
  std::string ending;
  std::string output;
  /// Only the start and the end of a long text are kept.
  std::string errors;
  /// Wall time, less the time spent waiting for a processor: what an idle machine would have taken.
  double seconds = 0;
  /// Of all its threads and descendants.
  double cpu_seconds = 0;
  /// An upper bound: Linux starts a child's count from its parent's.
  std::int64_t peak_memory_bytes = 0;
  /// The memory that it touched. Unlike the peak, this counts nothing of the parent's.
  std::int64_t touched_bytes = 0;
  /// As `wait` gives it.
  int status = 0;
  bool has_read_input = false;
};

/// Throws StartError if the program cannot be started.
Finished run_process(const Command& command, std::string_view input, const Limits& limits,
                     const Cancelled& cancelled);

}  // namespace mazecheck
