// What a run knows of an outside program, beyond what any suspect replies.
#pragma once

#include "props/checks/callee.hpp"

namespace mazecheck {

/// A program's `Reply::extra`.
struct ProgramRun {
  std::string errors{};
  std::optional<double> cpu_seconds{};
  std::optional<std::int64_t> peak_memory_bytes{};
  /// For `bad_output`: the number on the last line, if other text comes before it.
  std::optional<int> last_line{};
  bool has_read_input = false;
};

/// It is empty for a function.
inline const ProgramRun& run_behind(const Reply& reply) {
  static const ProgramRun none;
  const auto* run = std::any_cast<ProgramRun>(&reply.extra);
  return run == nullptr ? none : *run;
}

/// The program did not build or start, or did not get what a judge would give it.
class StartError : public std::runtime_error {
 public:
  /// `reason` is one line that can stand alone in a report.
  explicit StartError(const std::string& reason, std::string output = "")
      : std::runtime_error(reason), output(std::move(output)) {}

  /// All that the compiler or the interpreter printed.
  std::string output;
};

}  // namespace mazecheck
