// An outside program as a suspect.
#pragma once

#include <memory>

#include "props/checks/callee.hpp"
#include "verify/programs/languages.hpp"

namespace mazecheck {

struct Program {
  /// One of these two is empty. A source may be a folder that holds one program.
  std::filesystem::path source{};
  Words command{};
  BuildOptions build{};
  Limits limits{};
  /// If not empty, each case is also supplied as a file of this name, both in the working folder
  /// and beside a script.
  std::filesystem::path input_file{};
  /// The submissions of a class. None is brought along as another's header or module.
  Paths classmates{};

  /// What reports call it.
  [[nodiscard]] std::string name() const;
};

/// A program that is built and ready to run. Its temporary files last until it and its callees
/// are gone.
class PreparedProgram {
 public:
  /// Throws what `submission_at` and `build` throw, and HarnessError if there is no temporary
  /// folder.
  explicit PreparedProgram(const Program& program, const Cancelled& cancelled = never_cancelled);

  /// Each case is a fresh process with the judge's exact input. A run throws StartError if it says
  /// nothing about the program, as when the interpreter is missing.
  [[nodiscard]] Callee callee() const;

  /// How it was run and what to try next, one line each, given the runs so far. This may compile
  /// the source again.
  [[nodiscard]] std::vector<std::string> advice(Verdict verdict) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace mazecheck
