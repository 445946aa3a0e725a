// The shrinker's knowledge of the puzzle.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

int simplify_passes();

/// One pass's candidates, the boldest first. Each is strictly simpler than `puzzle`, so shrinking
/// ends: it has fewer open cells, or is already stacked, or bends less, or else sorts earlier.
std::vector<Puzzle> simplified(const Puzzle& puzzle, int pass);

}  // namespace mazecheck
