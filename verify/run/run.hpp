#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/trial.hpp"

namespace mazecheck {

/// With fewer cases than this, time running out is no pass.
inline constexpr std::int64_t meaningful_cases = 50;

/// `verify`, with the source of expected answers chosen by the caller.
Report verify_against(Oracle oracle, const Suspect& suspect, VerifyOptions options);

}  // namespace mazecheck
