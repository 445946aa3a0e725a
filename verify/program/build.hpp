// Turns a C, C++, Java or Python source into a command.
#pragma once

#include <optional>

#include "verify/program/process.hpp"

namespace mazecheck::judge {

struct BuildOptions {
  /// For Python these are the interpreter and its flags.
  std::optional<std::string> compiler{};
  std::optional<std::string> flags{};
  bool sanitize = false;
};

/// One source on its way to being run.
struct Build {
  std::filesystem::path source;
  /// Receives all that is built, and is where the program runs.
  std::filesystem::path folder;
  BuildOptions options;
  std::int64_t memory_bytes;
  Cancelled cancelled;

  /// The compiler, and the user's flags, as words.
  [[nodiscard]] std::vector<std::string> tool(const std::string& usual) const;
  [[nodiscard]] std::vector<std::string> flags() const;

  /// Runs each command until one succeeds, and returns its output. If none does, throws StartError
  /// with what the first one said.
  std::string run_first_that_works(const std::vector<std::vector<std::string>>& commands) const;
};

/// Throws std::invalid_argument for a source that cannot be used, and StartError if it fails to
/// build.
Command build(const Build& job);

Command build_java(const Build& job);

/// Splits at spaces, except inside quotes. Nothing is expanded.
std::vector<std::string> split_words(std::string_view text);

std::vector<std::string> operator+(std::vector<std::string> words,
                                   const std::vector<std::string>& more);

}  // namespace mazecheck::judge
