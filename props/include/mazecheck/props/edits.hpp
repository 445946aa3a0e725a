// The changes to a puzzle that properties are made of.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// For each plate, a number of clockwise quarter turns.
struct Turns : std::array<int, side> {};

/// For each place, the plate (0 to 4) that goes there.
struct Order : std::array<int, side> {};

Puzzle turned(Puzzle puzzle, const Turns& turns);
Puzzle reordered(const Puzzle& puzzle, const Order& order);

/// West and east swapped, in all five plates.
Puzzle mirrored(Puzzle puzzle);

Puzzle with_cell(Puzzle puzzle, Cell cell, bool open);

/// Orders answers from best to worst, with `no_route` last.
constexpr int rank_of(int answer) { return answer == no_route ? cube_cells : answer; }

}  // namespace mazecheck
