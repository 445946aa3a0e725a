// The properties under libFuzzer, for the built-in solver and for a user's.
#pragma once

#include "props/failures/investigation.hpp"

namespace mazecheck::fuzz {

struct Driver {
  /// Each mutator sets this. Until then the inputs come from files, so a failure is on disk
  /// already, and is neither saved again nor shrunk.
  static inline bool is_fuzzing = false;

  /// If the case fails, this aborts, so that libFuzzer saves the input. `claim` names the finding.
  CaseResult require(const Property& property, const Case& values,
                     std::optional<std::size_t> simd_target,
                     const std::function<std::string(const Finding&)>& claim) const;

  Callee callee;
  Oracle oracle;
  std::optional<std::uint64_t> seed{};
  /// Crashes and hangs are left to libFuzzer.
  Isolation isolation{callee, {.seed = seed}};
  Checker checker{callee, oracle, oracle.trusts_solver, isolation};
};

}  // namespace mazecheck::fuzz
