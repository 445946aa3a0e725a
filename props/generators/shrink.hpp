// The simpler puzzles that shrinking tries in place of a failing one. The solver is not called.
#pragma once

#include <rapidcheck/Seq.h>

#include <mazecheck/props/edits.hpp>

namespace mazecheck {

/// The boldest come first. Each is strictly simpler than `puzzle`, so shrinking ends: it has fewer
/// open cells, or is already stacked, or bends less, or else sorts earlier.
rc::Seq<Puzzle> simpler_puzzles(const Puzzle& puzzle);

}  // namespace mazecheck
