// How a source becomes a command, which depends on its language.
#pragma once

#include <optional>

#include "verify/programs/process.hpp"
#include "verify/programs/submission.hpp"

namespace mazecheck {

struct BuildOptions {
  /// For Python and JavaScript these are the interpreter and its flags.
  std::optional<std::string> compiler{};
  std::optional<std::string> flags{};
  bool sanitize = false;
  /// Does without Landlock even if the kernel has it.
  bool unconfined = false;
};

struct BuildRequest {
  /// What messages call it.
  std::string name;
  Submission submission;
  /// Receives a copy of the submission, and all that is built.
  std::filesystem::path folder;
  BuildOptions options;
  std::int64_t memory_bytes;
  std::int64_t stack_bytes;
  Cancelled cancelled;

  [[nodiscard]] std::filesystem::path copy() const { return folder / "source"; }
};

struct Built {
  /// For a source, it is to be moved into a folder that holds the same files as the copy.
  Command command;
  /// What runs it, and what was left out.
  Words notes{};
  /// For C and C++: compiles the source again, and gives the compiler's warnings.
  std::function<Words()> warnings{};
  /// A quicker choice of --compiler, if one is known.
  std::string quicker_compiler{};
};

/// Throws StartError if the source does not build, std::system_error if it cannot be read, and
/// std::invalid_argument if the options do not suit it.
Built build(const BuildRequest& request);

/// Gives a confined command its working folder, within the only folder that it may change.
void move_into(Command& command, const std::filesystem::path& working,
               const std::filesystem::path& writable);

}  // namespace mazecheck
