// Turns a C, C++, Java, JavaScript or Python source into a command.
#pragma once

#include <optional>

#include "verify/program/process.hpp"

namespace mazecheck::judge {

struct BuildOptions {
  /// For Python and JavaScript these are the interpreter and its flags.
  std::optional<std::string> compiler{};
  std::optional<std::string> flags{};
  bool sanitize = false;
};

/// One source on its way to being run.
struct Build {
  std::filesystem::path source;
  /// Receives all that is built.
  std::filesystem::path folder;
  BuildOptions options;
  std::int64_t memory_bytes;
  Cancelled cancelled;

  /// The compiler, and the user's flags, as words.
  [[nodiscard]] std::vector<std::string> tool(const std::string& usual) const;
  [[nodiscard]] std::vector<std::string> flags() const;

  /// Runs one step of the build. Throws StartError if it is interrupted.
  [[nodiscard]] Finished run(Command command) const;

  /// Throws StartError with what a failed step said.
  [[noreturn]] void fail(const Finished& step) const;
};

struct Built {
  Command command;
  /// Set for C and C++. It compiles the source again, and gives the compiler's warnings.
  std::function<std::vector<std::string>()> warnings{};
  bool is_python = false;
};

/// Throws std::invalid_argument for a source that cannot be used, and StartError if it fails to
/// build.
Built build(const Build& job);

Built build_native(const Build& job, bool is_cpp);
Built build_java(const Build& job);

/// Splits at spaces, except inside quotes. Nothing is expanded.
std::vector<std::string> split_words(std::string_view text);

std::vector<std::string> operator+(std::vector<std::string> words,
                                   const std::vector<std::string>& more);

}  // namespace mazecheck::judge
