#include "props/puzzles/stackings.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

/// The moves of the shortest route through `open`, or `no_route` if that is over `most_moves`.
int moves_through(CellSet open, int most_moves) {
  CellSet reached = set_of(entrance_cell);
  for (int moves = 1; moves <= most_moves; ++moves) {
    const CellSet further = around(reached) & open;
    if ((further & set_of(exit_cell)) != 0) return moves;
    if (further == reached) break;
    reached = further;
  }
  return no_route;
}

/// Calls `visit(stacking, open cells)` for each stacking that may have a route, for as long as it
/// returns true. The plates as given come first.
template <typename Visit>
class Stackings {
 public:
  Stackings(const Puzzle& puzzle, Visit visit) : visit_(visit) {
    for (int plate = 0; plate < side; ++plate) {
      turned_[plate][0] = puzzle.plates[plate];
      for (int turns = 1; turns < turn_count; ++turns) {
        turned_[plate][turns] = turned(turned_[plate][turns - 1], 1);
      }
    }
    fill(0, 0, 0, set_of(entrance_cell));
  }

 private:
  /// A route first enters a layer from a cell that it reached through the layers below alone. So
  /// only a plate that is open at one of these `ways_in` is laid there.
  bool fill(int layer, unsigned used, CellSet below, CellSet ways_in) {
    for (int plate = 0; plate < side; ++plate) {
      for (int turns = 0; turns < turn_count && (used >> plate & 1) == 0; ++turns) {
        const CellSet open = below | CellSet{turned_[plate][turns]} << (layer * plate_cells);
        if ((open & ways_in) == 0) continue;
        stacking_[layer] = {plate, turns};
        if (layer == side - 1) {
          if ((open & set_of(exit_cell)) != 0 && !visit_(stacking_, open)) return false;
          continue;
        }
        const CellSet reached = reachable(ways_in, open) >> (layer * plate_cells);
        if (!fill(layer + 1, used | 1U << plate, open, reached << ((layer + 1) * plate_cells))) {
          return false;
        }
      }
    }
    return true;
  }

  Visit visit_;
  std::array<std::array<Plate, turn_count>, side> turned_{};
  Stacking stacking_;
};

}  // namespace

Solution plain_solution(const Puzzle& puzzle) {
  Solution best;
  const Stackings search(puzzle, [&](const Stacking& stacking, CellSet open) {
    const int moves = moves_through(open, rank_of(best.answer) - 1);
    if (moves != no_route) best = {.answer = moves, .stacking = stacking, .route = {}};
    return best.answer != shortest_possible;
  });
  if (best.answer != no_route) best.route = shortest_route(stacked(puzzle, best.stacking));
  return best;
}

std::vector<Stacking> stackings_with(const Puzzle& puzzle, int moves, std::size_t limit) {
  std::vector<Stacking> found;
  const Stackings search(puzzle, [&](const Stacking& stacking, CellSet open) {
    if (moves_through(open, moves) == moves) found.push_back(stacking);
    return found.size() < limit;
  });
  return found;
}

}  // namespace mazecheck
