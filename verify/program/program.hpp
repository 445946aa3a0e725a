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
};

/// Each case is a fresh process with the judge's exact input.
Suspect suspect_from(Command command, Limits limits);

/// Builds the program if need be, and verifies it. One that does not build is `inconclusive`.
Report verify_program(const Program& program, const VerifyOptions& options);

}  // namespace mazecheck::judge
