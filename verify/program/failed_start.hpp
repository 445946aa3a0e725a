// Tells a program that never ran from one that crashed, so that it is not accused.
#pragma once

#include "verify/program/process.hpp"

namespace mazecheck::judge {

/// Throws StartError, with what the launcher said, if the run ended through no fault of the
/// program.
void require_fair_run(const Command& command, const Finished& finished);

}  // namespace mazecheck::judge
