#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

/// A cube, and the moves that it would take if one rule were bent once.
struct NearMiss {
  Cube cube;
  int moves;
};

/// The rules that can be bent: a blocked end (two of the kinds) or cell, a flipped or reused plate,
/// two moves in one, a wrong corner, a step round the cube or into the next row or layer.
inline constexpr int near_miss_kinds = 9;

NearMiss random_near_miss(int kind, Random& random);

}  // namespace mazecheck
