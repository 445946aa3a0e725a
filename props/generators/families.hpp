// The registry of families, each a way of drawing puzzles.
#pragma once

#include <mazecheck/solver/puzzle.hpp>
#include <span>
#include <string_view>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

struct Family {
  std::string_view name;
  std::string_view description;
  /// Whether a naive program solves its puzzles quickly.
  bool cheap;
  Puzzle (*draw)(Dice&);
};

std::span<const Family> families();

/// Whose turn it is. The cheap families go round three times before the others join in.
const Family& family_in_turn(std::int64_t index);

}  // namespace mazecheck
