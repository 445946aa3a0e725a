// An outside program as a suspect.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "verify/program/build.hpp"

namespace mazecheck::judge {

struct Program {
  /// One of these two is empty.
  std::filesystem::path source{};
  std::vector<std::string> command{};
  BuildOptions build{};
  Limits limits{};
  /// If not empty, each case is also supplied as a file of this name.
  std::filesystem::path input_file{};
};

/// Each case is a fresh process with the judge's exact input.
Suspect suspect_from(Command command, Limits limits);

using Verify = std::function<Report(const Suspect&, const VerifyOptions&)>;

/// Builds the program if need be, hands it to `check`, and adds to the report what to try next. One
/// that does not build is `inconclusive`.
Report verify_program(const Program& program, const VerifyOptions& options,
                      const Verify& check = verify);

}  // namespace mazecheck::judge
