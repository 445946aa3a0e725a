// How a source becomes a command: what depends on its language, and what all languages share.
#pragma once

#include <future>

#include "verify/programs/program.hpp"
#include "verify/programs/workspace.hpp"

namespace mazecheck {

struct Builder;

struct Language {
  enum Name : char { c, cpp, java, javascript, python } name;
  Words extensions;
  /// The compiler or interpreter, unless the user names another.
  const char* tool;
  void (*build)(Builder&);
  /// Tokens that show a source to be a program, even if another imports it.
  Words program_marks{"main", "("};

  [[nodiscard]] bool is_script() const { return name == javascript || name == python; }
};

/// Null if there is none.
const Language* language_of(const fs::path& source);

struct Builder {
  /// Builds the program. Throws as `prepare` does.
  Builder(const Program& its_program, std::int64_t stack_bytes, Cancelled is_cancelled);

  /// The tool may be a shim, which needs the user's variables and files to find the real one. So it
  /// is asked unconfined, and is shown nothing of the submission. Gives all that it printed.
  [[nodiscard]] std::string ask_tool(const Words& question) const;
  /// Puts the real tool in the place of the shim.
  void use_tool(const fs::path& real);
  /// Runs one step of the build. Only under watch does it get the submission's other files.
  Observed run(const Words& words, bool is_watched = false);
  void require_success(const Observed& step) const;

  const Program& program;
  const Cancelled cancelled;
  Submission submission;
  const Language& language = *language_of(submission.main);
  Confinement confinement{!program.build.unconfined};
  Workspace workspace{submission, confinement};
  const fs::path products = workspace.root.path() / "built";
  Words tool;
  Words flags;
  /// What the report says about the build.
  Words notes;
  /// A variable of the user's that the source names, and does not get.
  std::string withheld_variable;

  // The language's build fills in the rest.
  Command command;
  /// The file that the program begins with.
  fs::path entry;
  /// The files of the copy that each case starts with.
  Paths files;
  /// How its runtime reports a missing module or main method, which no system call shows.
  const char* missing_code = nullptr;
  /// For C and C++: whether the program gets as far as its own code, and the compiler's warnings.
  std::shared_future<bool> starts;
  std::function<Words()> warnings;
};

void build_java(Builder& builder);

}  // namespace mazecheck
