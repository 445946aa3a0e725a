#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/laws/trial.hpp"

namespace mazecheck {

/// Runs the suspect on further puzzles to see why it fails, starting from confirmed failures, the
/// smallest first. Returns a sentence, or nothing if the evidence does not support one.
std::string likely_cause(const Suspect& suspect, const std::vector<Finding>& failures,
                         const VerifyOptions& options);

}  // namespace mazecheck
