// A small optimized solver. Build it with -DPLANTED_BUG to see what a find looks like.
#include "my_solver.hpp"

#include <algorithm>
#include <mazecheck/solver/solve.hpp>

namespace {

using namespace mazecheck;

/// Two equal plates give the same cubes, so only one of them need be tried in each layer.
bool are_equal(Plate a, Plate b) {
#ifdef PLANTED_BUG
  return (a & 0xffffff) == (b & 0xffffff);  // The mask is one bit short.
#else
  return a == b;
#endif
}

int best_from(Cube cube, int layer, int best) {
  if (layer == side) {
    const int moves = cube_distance(cube);
    return moves != -1 && (best == -1 || moves < best) ? moves : best;
  }
  const Plate must_meet = layer == 0 ? 1 : cube.plates[layer - 1];
  for (int plate = layer; plate < side && best != 12; ++plate) {
    const auto is_repeat = [&](Plate earlier) { return are_equal(earlier, cube.plates[plate]); };
    if (std::any_of(cube.plates.begin() + layer, cube.plates.begin() + plate, is_repeat)) continue;
    Cube next = cube;
    std::swap(next.plates[layer], next.plates[plate]);
    for (int turn = 0; turn < 4; ++turn) {
      next.plates[layer] = turned(next.plates[layer], 1);
      if ((next.plates[layer] & must_meet) != 0) best = best_from(next, layer + 1, best);
    }
  }
  return best;
}

}  // namespace

int my_solver(const Puzzle& puzzle) { return best_from(puzzle, 0, -1); }
