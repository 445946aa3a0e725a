#include "verify/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck {
namespace {

/// How many layers a walk from the entrance can get into, given those below `layer`.
int layers_reached(const Puzzle& puzzle, Cube cube, int layer, unsigned used) {
  int most = layer;
  for (int plate = 0; plate < side && layer < side; ++plate) {
    for (int turns = 0; turns < turn_count && (used >> plate & 1) == 0 && most < side; ++turns) {
      cube.plates[layer] = turned(puzzle.plates[plate], turns);
      if (cube_of(reachable(set_of(entrance_cell), set_of(cube))).plates[layer] == 0) continue;
      most = std::max(most, layers_reached(puzzle, cube, layer + 1, used | 1U << plate));
    }
  }
  return most;
}

}  // namespace

std::string why_no_route(const Puzzle& puzzle) {
  if (puzzle.open_cells() == 0) return "no cell is open";
  if (const auto* empty = std::ranges::find(puzzle.plates, 0U); empty != puzzle.plates.end()) {
    return fmt::format("plate {} has no open cell", empty - puzzle.plates.begin() + 1);
  }
  const auto ends =
      std::ranges::count_if(puzzle.plates, [](Plate plate) { return (plate & corner_cells) != 0; });
  if (ends == 0) return "no plate has an open corner";
  if (ends == 1) return "only one plate has an open corner, and a route needs two";
  const int layers = layers_reached(puzzle, {}, 0, 0);
  if (layers == side) return "a walk can reach the top layer, but never the opposite corner";
  return fmt::format("in no stacking does a walk get above layer {}", layers);
}

}  // namespace mazecheck
