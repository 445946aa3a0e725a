// Small changes to puzzles, shared by the laws, the families, the shrinker and the fuzz mutator.
#pragma once

#include <mazecheck/solver/solve.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

/// Orders answers from best to worst, with `no_route` last.
constexpr int rank_of(int answer) { return answer == no_route ? cube_cells : answer; }

inline constexpr Stacking as_given{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}};

/// West and east swapped.
Plate mirrored(Plate plate);
Puzzle mirrored(Puzzle puzzle);

/// The puzzle that `stacking` makes into `cube`.
Puzzle unstacked(const Cube& cube, const Stacking& stacking);

/// The cube in which just the route's cells are open.
Cube cube_of(const Route& route);

/// The puzzle with all but its solution's route blocked. The answer stays the same.
Puzzle route_only(const Solution& solution);

Puzzle with_cell(Puzzle puzzle, Cell cell, bool open);
std::vector<Cell> cells_that_are(bool open, const Puzzle& puzzle);

/// The cube has 48 symmetries: 6 orders of its axes, each of which may be reversed.
inline constexpr int symmetry_count = 48;
Cell under_symmetry(Cell cell, int symmetry);
Cube under_symmetry(const Cube& cube, int symmetry);

/// The same number on every machine.
std::uint64_t hash_of(const Puzzle& puzzle);

Plate random_plate(Dice& dice, int percent_open);
Puzzle random_puzzle(Dice& dice, int percent_open);
Stacking random_stacking(Dice& dice);

/// Flips from one to three cells.
Puzzle with_flips(Puzzle puzzle, Dice& dice);

/// Blocks cells off the best route until at most `max_open` are open, or only the route is.
Puzzle thinned(Puzzle puzzle, int max_open, Dice& dice);

}  // namespace mazecheck
