#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// What the solver is measured against: every stacking, four diagonals, one scalar bitboard search
/// each, and no early exit.
int baseline_answer(const Puzzle& puzzle);

}  // namespace mazecheck
