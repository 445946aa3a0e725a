// From a first failure to a verdict: confirm it, save it, shrink it, confirm again, explain it.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/trial.hpp"

namespace mazecheck {

/// Fills in the report's verdict and counterexample, and returns true; or, if it `may_forgive`,
/// returns false for a time-out that a busy machine explains. Throws HarnessError if the reference
/// contradicts the oracle.
bool investigate(const Finding& finding, std::string_view property, bool may_forgive,
                 const Suspect& suspect, Oracle oracle, const VerifyOptions& options,
                 Report& report);

}  // namespace mazecheck
