// The folder of saved failures: plain NAME.in and NAME.ans files.
#pragma once

#include <filesystem>
#include <mazecheck/solver/puzzle.hpp>
#include <string>

namespace mazecheck {

/// The smallest puzzles first. A file that cannot be read is passed over with a note.
std::vector<Puzzle> load_failures(const std::filesystem::path& folder,
                                  std::vector<std::string>& notes);

/// Returns the path of the `.in`. No file that exists is ever changed.
std::filesystem::path save_failure(const std::filesystem::path& folder, const Puzzle& puzzle,
                                   int answer);

}  // namespace mazecheck
