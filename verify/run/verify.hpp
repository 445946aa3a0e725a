#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/replies.hpp"

namespace mazecheck {

/// The cases that the built-in solver gets by default, and the most that `quick_seconds` adds up
/// to.
inline constexpr std::int64_t full_volume = 750'000;

/// `verify`, with two things that its options do not offer. If it `may_overrun`, the cases that a
/// pass needs are tried even after the time is up. `solver` gives the expected answers.
Report run_verification(const Suspect& suspect, VerifyOptions options, bool may_overrun,
                        const Oracle& solver = solver_answer);

}  // namespace mazecheck
