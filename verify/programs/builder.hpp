// How a source becomes a command: what depends on its language, and what all languages share.
#pragma once

#include <future>

#include "verify/programs/program.hpp"
#include "verify/programs/workspace.hpp"

namespace mazecheck {

struct Builder;

struct Language {
  Words extensions;
  /// The compiler or interpreter, unless the user names another.
  const char* tool;
  void (*build)(Builder&);
  /// The runtime's errors for a missing module or the like, which no system call shows.
  Words excuses{};
  /// Tokens that show a source to be a program, even if another imports it.
  Words program_marks{"main", "("};
  bool is_script = false;
};

/// Null if there is none.
const Language* language_of(const fs::path& source);

struct Builder {
  /// Builds the program. Throws as the constructor of PreparedProgram does.
  Builder(const Program& its_program, std::int64_t stack_bytes, Cancelled is_cancelled);

  /// The tool may be a shim, which needs the user's variables and files to find the real one. So it
  /// is asked unconfined, and is shown nothing of the submission. Gives all that it printed.
  [[nodiscard]] std::string ask_tool(const Words& question) const;
  /// Puts the real tool in the place of the shim.
  void use_tool(const fs::path& real);
  /// Runs one step of the build.
  Observed run(const Words& words, bool needs_files = false);
  void require_success(const Observed& step) const;

  const Program& program;
  const Cancelled cancelled;
  Submission submission;
  const Language& language = *language_of(submission.main);
  Confinement confinement{!program.build.unconfined};
  Workspace workspace{submission, confinement};
  const fs::path products = workspace.root.path() / "built";
  Words tool, flags, notes;
  /// A variable of the user's that the source names, and does not get.
  std::string lacked_variable;

  // The language's build fills in the rest.
  Command command;
  /// The file that the program begins with, and the files of the copy that each case gets.
  fs::path entry;
  Paths files;
  /// For C and C++: whether the program gets as far as its own code, and the compiler's warnings.
  std::shared_future<bool> starts;
  std::function<Words()> warnings;
};

void build_java(Builder& builder);

}  // namespace mazecheck
