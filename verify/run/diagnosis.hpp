#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/trial.hpp"

namespace mazecheck {

/// Runs the suspect on further puzzles to see why it fails, starting from its smallest failure
/// and the answers `seen` so far. Returns a sentence, or nothing if the evidence does not support
/// one.
std::string likely_cause(const Suspect& suspect, const Finding& least,
                         const std::vector<Observation>& seen, const VerifyOptions& options);

}  // namespace mazecheck
