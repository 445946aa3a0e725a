#pragma once

#include <sys/types.h>

#include <array>

#include "verify/program/process.hpp"

namespace mazecheck::judge {

/// Starts the command as a subreaper in a session of its own, with the three descriptors as its
/// standard streams. Throws StartError.
pid_t spawn(const Command& command, const std::array<int, 3>& streams);

}  // namespace mazecheck::judge
