#pragma once

#include "cli/commands.hpp"

namespace mazecheck::cli {

/// A line for a shell that runs the same suspect, with the same limits, on one saved failure.
std::string replay_command(const VerifyArguments& arguments, const std::filesystem::path& file,
                           std::string_view property);

}  // namespace mazecheck::cli
