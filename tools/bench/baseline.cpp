#include "tools/bench/baseline.hpp"

#include <algorithm>

#include "props/puzzles/cell_set.hpp"

namespace mazecheck {
namespace {

using TurnedPlates = std::array<std::array<Plate, turn_count>, side>;

/// The moves through the cube, or `best` if it cannot beat that.
int best_with(CellSet open, int best) {
  CellSet reached = set_of(entrance_cell);
  for (int moves = 1; moves < best; ++moves) {
    const CellSet further = around(reached) & open;
    if ((further & set_of(exit_cell)) != 0) return moves;
    if (further == reached) break;
    reached = further;
  }
  return best;
}

int best_above(const TurnedPlates& plates, int layer, unsigned used, CellSet below, int best) {
  if (layer == side) return (below & set_of(exit_cell)) == 0 ? best : best_with(below, best);
  for (int plate = 0; plate < side; ++plate) {
    if ((used >> plate & 1) != 0) continue;
    for (const Plate laid : plates[plate]) {
      const CellSet open = below | CellSet{laid} << (layer * plate_cells);
      if ((open & set_of(entrance_cell)) == 0 || best == shortest_possible) continue;
      best = best_above(plates, layer + 1, used | 1U << plate, open, best);
    }
  }
  return best;
}

}  // namespace

int baseline_answer(const Puzzle& puzzle) {
  TurnedPlates plates{};
  for (int plate = 0; plate < side; ++plate) {
    for (int turns = 0; turns < turn_count; ++turns) {
      plates[plate][turns] = turned(puzzle.plates[plate], turns);
    }
  }
  const int best = best_above(plates, 0, 0, 0, cube_cells);
  return best == cube_cells ? no_route : best;
}

}  // namespace mazecheck
