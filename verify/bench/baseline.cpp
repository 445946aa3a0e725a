#include "verify/bench/baseline.hpp"

#include <algorithm>

#include "props/puzzles/cell_set.hpp"

namespace mazecheck {
namespace {

constexpr int unreachable = cube_cells;

consteval CellSet all_but(int Cell::* axis, int edge) {
  CellSet cells = 0;
  for (int index = 0; index < cube_cells; ++index) {
    cells |= Cell::at(index).*axis == edge ? 0 : set_of(index);
  }
  return cells;
}

int moves_across(CellSet open, CellSet entrance, CellSet exit) {
  if ((open & entrance) == 0 || (open & exit) == 0) return unreachable;
  CellSet wave = entrance;
  for (int moves = 1; wave != 0; ++moves) {
    open ^= wave;
    wave =
        open & ((wave & all_but(&Cell::column, 4)) << 1 | (wave & all_but(&Cell::column, 0)) >> 1 |
                (wave & all_but(&Cell::row, 4)) << side | (wave & all_but(&Cell::row, 0)) >> side |
                wave << plate_cells | wave >> plate_cells);
    if ((wave & exit) != 0) return moves;
  }
  return unreachable;
}

}  // namespace

int baseline_answer(const Puzzle& puzzle) {
  std::array<std::array<Plate, turn_count>, side> plates{};
  for (int piece = 0; piece < side * turn_count; ++piece) {
    plates[piece / turn_count][piece % turn_count] =
        turned(puzzle.plates[piece / turn_count], piece);
  }
  std::array order{0, 1, 2, 3, 4};
  int best = unreachable;
  do {
    for (int turns = 0; turns < 1024; ++turns) {
      Cube cube;
      for (int layer = 0; layer < side; ++layer) {
        cube.plates[layer] = plates[order[layer]][turns >> 2 * layer & 3];
      }
      const CellSet open = set_of(cube);
      for (const int corner : {0, 4, 20, 24}) {
        best = std::min(best, moves_across(open, set_of(corner), set_of(cube_cells - 1 - corner)));
      }
    }
  } while (std::ranges::next_permutation(order).found);
  return best == unreachable ? no_route : best;
}

}  // namespace mazecheck
