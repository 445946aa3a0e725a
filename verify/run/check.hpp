// Steps 2 and 3: ask the suspect, and compare.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/property_table.hpp"

namespace mazecheck {

/// A fault, and the check that shows it.
struct Failure {
  Fault fault;
  const Property* property;
  Case given;
  /// Where a law compares two puzzles, the reply to the one that is not at fault.
  std::optional<Reply> other{};

  [[nodiscard]] Verdict verdict() const { return fault.outcome.verdict; }
};

struct Checked {
  /// They end early if the suspect misbehaves or is cancelled.
  std::vector<Reply> replies{};
  bool breaks_law = false;
  std::optional<Failure> failure{};

  [[nodiscard]] bool was_cancelled() const {
    return replies.back().outcome.verdict == Verdict::inconclusive;
  }
};

/// Who is checked, against what, and on which terms.
struct Checker {
  const Suspect& suspect;
  const VerifyOptions& options;
  /// Gives the right answers, unless the suspect is checked against the reference.
  Oracle solver;

  /// Throws HarnessError if a law is broken although every reply is right.
  [[nodiscard]] Checked check(const Property& property, const Case& given,
                              const Cancelled& cancelled) const;

  /// The solver is quick enough to compare every answer with, also during a law. The reference is
  /// not, and `--property` asks for the law alone.
  [[nodiscard]] bool compares_every_answer() const {
    return !suspect.check_against_reference && options.property.empty();
  }
};

}  // namespace mazecheck
