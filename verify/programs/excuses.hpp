// Crashes that say nothing about the program.
#pragma once

#include "verify/programs/process.hpp"

namespace mazecheck {

/// Throws StartError if the program never started, or did not get what it has a right to.
void require_fair_crash(const Finished& crash, const Command& command);

}  // namespace mazecheck
