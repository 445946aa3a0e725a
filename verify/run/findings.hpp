// What a run has found, as data. `report_of` puts it into words, once.
#pragma once

#include "base/errors.hpp"
#include "verify/explain/explain.hpp"
#include "verify/run/search.hpp"

namespace mazecheck {

struct Findings {
  Tally tally;
  std::optional<Failure> failure;
  Cause cause;

  /// A puzzle on which the suspect timed out, if the failure is of another kind.
  std::optional<Puzzle> also_slow_on;
  bool forgave_a_time_out = false;
  /// Whether the run was interrupted before the suspect had been asked again.
  bool is_unconfirmed = false;
  /// The saved cases whose `.ans` the reference contradicts, each with the reference's answer.
  std::vector<std::pair<const SavedCase*, int>> wrong_answer_files;

  /// Why the run could not go on, if it could not.
  std::optional<StartError> start_error;
  std::optional<std::string> harness_error;

  double seconds = 0;
  bool interrupted = false;
};

Report report_of(const Findings& findings, const Plan& plan, const Suspect& suspect,
                 const RunOptions& options);

}  // namespace mazecheck
