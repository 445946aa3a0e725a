// What a run has found, as data. `report_of` puts it into words, once.
#pragma once

#include "verify/explain/explain.hpp"
#include "verify/run/search.hpp"

namespace mazecheck {

struct RunResult {
  Tally tally;
  std::optional<Finding> finding;
  Cause cause;

  /// A puzzle on which the suspect timed out, if the failure is of another kind.
  std::optional<Puzzle> also_slow_on;
  /// The saved cases whose `.ans` the reference contradicts, each with the reference's answer.
  std::vector<std::pair<const SavedCase*, int>> wrong_answer_files;

  /// Why the run could not go on, if it could not.
  std::optional<StartError> start_error;
  std::optional<std::string> harness_error;

  double seconds = 0;
  bool interrupted = false;
};

Report report_of(const RunResult& result, const Plan& plan, const std::string& suspect,
                 const RunOptions& options);

}  // namespace mazecheck
