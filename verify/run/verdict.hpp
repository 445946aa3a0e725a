// What a run that found no fault is worth.
#pragma once

#include "verify/run/tally.hpp"

namespace mazecheck {

/// Sets the verdict, and says in the notes how much a pass means or what a verdict would take.
void conclude_without_fault(const Checker& checker, const Plan& plan, const Tally& tally,
                            double seconds, Report& report);

}  // namespace mazecheck
