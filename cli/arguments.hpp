#pragma once

#include <string>
#include <vector>

namespace mazecheck::cli {

/// Runs the command that the words name, the program's own name first, and returns its exit code.
/// Throws std::invalid_argument for bad arguments.
int parse_and_run(std::vector<std::string> words);

}  // namespace mazecheck::cli
