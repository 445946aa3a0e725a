#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck::fuzz {

/// Flips cells; turns, mirrors, swaps, copies or redraws plates; or lays the route anew.
Puzzle mutated(Puzzle puzzle, Dice& dice);

/// Takes each plate from one parent or the other.
Puzzle crossed(Puzzle first, const Puzzle& second, Dice& dice);

}  // namespace mazecheck::fuzz
