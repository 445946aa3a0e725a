// Step 4: before anyone is accused, the reference is asked and the suspect is run again.
#pragma once

#include "verify/run/check.hpp"

namespace mazecheck {

struct Confirmed : Failure {
  /// The reference's answer to the faulty puzzle.
  int answer = no_route;
  /// What the suspect did instead, if it did not fail in the same way every time.
  std::optional<Outcome> otherwise{};
  bool was_interrupted = false;
};

/// Throws HarnessError if the reference contradicts the expected answer.
Confirmed confirm(const Checker& checker, const Failure& failure);

}  // namespace mazecheck
