#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

/// A puzzle whose answer would be better if one rule were bent once.
Puzzle draw_near_miss(Dice& dice);

}  // namespace mazecheck
