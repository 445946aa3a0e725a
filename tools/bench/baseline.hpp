#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// What the solver is measured against: a bitboard search of each stacking whose two ends are open,
/// on one diagonal. Each search stops at the best answer so far, and an answer of 12 ends them all.
int baseline_answer(const Puzzle& puzzle);

}  // namespace mazecheck
