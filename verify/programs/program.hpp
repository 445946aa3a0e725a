// An outside program as a suspect.
#pragma once

#include "verify/programs/process.hpp"

namespace mazecheck {

struct BuildOptions {
  /// For Python and JavaScript these are the interpreter and its flags.
  std::optional<std::string> compiler{};
  std::optional<std::string> flags{};
  bool sanitize = false;
  bool unconfined = false;
};

struct Program {
  /// One of these two is empty. A source may be a folder that holds one program.
  fs::path source{};
  Words command{};
  BuildOptions build{};
  Limits limits{};
  /// If not empty, each case is also supplied as a file of this name.
  fs::path input_file{};
  /// What a source never gets, even if it lies beside it: classmates' work and the run's own files.
  Paths others{};

  /// What reports call it.
  [[nodiscard]] std::string name() const;
};

/// A program that is built and ready to run. Its temporary files last until both are gone.
struct PreparedProgram {
  /// Each case is a fresh process with the judge's exact input. A run throws StartError if it says
  /// nothing about the program, as when the interpreter is missing.
  Callee callee;
  /// How it was run and what to try next, given the runs so far. This may compile it again.
  std::function<Words(Verdict)> advice;
};

/// Throws StartError if a source does not build, std::system_error if it cannot be read,
/// std::invalid_argument unless it is one program that suits the options, and HarnessError if there
/// is no temporary folder.
PreparedProgram prepare(const Program& program, const Cancelled& cancelled = never_cancelled);

}  // namespace mazecheck
