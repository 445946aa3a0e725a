#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

/// A cube, and the moves that it would take if one rule were bent once.
struct Cheat {
  Cube cube;
  int moves;
};

/// The rules that can be bent: a blocked end or cell, a flipped or reused plate, a diagonal step,
/// a step round an edge, a wrong corner.
inline constexpr int cheat_kinds = 9;

Cheat random_cheat(int kind, Dice& dice);

}  // namespace mazecheck
