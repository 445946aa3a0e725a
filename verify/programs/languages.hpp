// What depends on a program's language: how its source becomes a command, and how its interpreter
// says that it could not start.
#pragma once

#include <optional>

#include "verify/programs/process.hpp"

namespace mazecheck {

struct BuildOptions {
  /// For Python and JavaScript these are the interpreter and its flags.
  std::optional<std::string> compiler{};
  std::optional<std::string> flags{};
  bool sanitize = false;
};

struct BuildRequest {
  std::filesystem::path source;
  /// Receives all that is built.
  std::filesystem::path folder;
  BuildOptions options;
  std::int64_t memory_bytes;
  Cancelled cancelled;
};

struct Built {
  Command command;
  /// For a script: the index of its name among the command's words.
  std::optional<std::size_t> script_word{};
  /// For C and C++: compiles the source again, and gives the compiler's warnings.
  std::function<Words()> warnings{};
  /// A quicker choice of --compiler, if one is known.
  std::string quicker_compiler{};
};

bool has_known_language(const std::filesystem::path& source);

/// Throws StartError if the source does not build, std::system_error if it cannot be read, and
/// std::invalid_argument if its language is unknown or the options do not suit it.
Built build(const BuildRequest& request);

/// If a crash happened before the program's first line: the line of its output that says why.
std::optional<std::string> reason_for_not_starting(const Finished& crash);

}  // namespace mazecheck
