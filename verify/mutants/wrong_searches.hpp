// Searches of one cube that are not breadth-first, each with a mistake typical of its kind.
// Mutants use them, and the `forks` family is made to mislead them.
#pragma once

#include <functional>

#include "props/puzzles/cell_set.hpp"

namespace mazecheck {

/// For each cell, where a move from it can lead.
using Moves = std::array<CellSet, cube_cells>;

/// What a search of one cube is given. Cells are named by their index.
struct Maze {
  const Moves& moves;
  CellSet open;
  int entrance;
  int exit;
};

using CubeSearcher = std::function<int(const Maze&)>;

struct AStar {
  /// The estimate of the moves left is this many halves of the distance along the axes.
  int estimate_halves = 2;
  int move_cost = 1;
  /// It never returns to a cell that is already in its heap, even by a shorter way.
  bool marks_when_queued = false;
  /// It measures the estimate toward one corner, whichever diagonal it is on.
  bool aims_at_the_usual_exit = false;
  bool prefers_newer = false;
};
CubeSearcher a_star(AStar settings);

/// Depth-first, remembering each cell's distance to the exit. What it remembers was worked out with
/// the cells of the current path barred, so it can be too long.
CubeSearcher memoised_depth_first(bool highest_cell_first);

/// Depth-first, coming back to a cell for a shorter way only so many times.
CubeSearcher depth_first_with_revisits(int revisits);

/// Relaxes all cells in the order of their index a fixed number of times, or in both directions.
CubeSearcher sweeps(int count, bool there_and_back);

/// Searches from both ends, one cell at a time, and takes the first meeting for the best.
CubeSearcher two_ended();

}  // namespace mazecheck
