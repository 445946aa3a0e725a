// Runs one program once, within limits, and leaves nothing of it behind. This is no sandbox.
#pragma once

#include <filesystem>
#include <mazecheck/props/suspect.hpp>
#include <string>
#include <vector>

namespace mazecheck::judge {

inline constexpr std::int64_t megabyte = std::int64_t{1} << 20;

struct Command {
  /// Never given to a shell. The first word is looked up in PATH unless it holds a slash.
  std::vector<std::string> words{};
  /// The working folder, or empty for the current one.
  std::filesystem::path folder{};
  /// NAME=VALUE settings, on top of this process's environment.
  std::vector<std::string> environment{};
  /// The stack may grow at least this far.
  std::int64_t stack_bytes = 0;
};

struct Limits {
  double seconds = 10;
  std::int64_t memory_bytes = 512 * megabyte;
  std::int64_t output_bytes = megabyte;
  /// Generous, since a judge ignores what is written there.
  std::int64_t error_bytes = 64 * megabyte;
};

struct Finished {
  /// `pass` for exit status 0, `inconclusive` if cancelled, or else how it misbehaved.
  Verdict verdict = Verdict::pass;
  /// In words, unless it passed.
  std::string ending;
  std::string output;
  /// Only the start and the end of a long text are kept.
  std::string errors;
  double seconds = 0;
  double cpu_seconds = 0;
  /// An upper bound: Linux starts a child's count from its parent's.
  std::int64_t peak_memory_bytes = 0;
  /// The pages that it touched, which unlike the peak are all its own.
  std::int64_t touched_bytes = 0;
  /// As `wait` gives it.
  int status = 0;
  bool has_read_input = false;
};

/// Throws StartError if there is no such program.
std::filesystem::path find_program(const std::string& name);

/// Throws StartError if the program cannot be started.
Finished run_process(const Command& command, std::string_view input, const Limits& limits,
                     const Cancelled& cancelled);

}  // namespace mazecheck::judge
