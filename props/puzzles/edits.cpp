#include "props/puzzles/edits.hpp"

namespace mazecheck {

Plate mirrored(Plate plate) {
  constexpr Plate west_column = 0b00001'00001'00001'00001'00001;
  Plate image = 0;
  for (int column = 0; column < side; ++column) {
    image |= (plate >> column & west_column) << (side - 1 - column);
  }
  return image;
}

Puzzle mirrored(Puzzle puzzle) {
  for (Plate& plate : puzzle.plates) plate = mirrored(plate);
  return puzzle;
}

Puzzle unstacked(const Cube& cube, const Stacking& stacking) {
  Puzzle puzzle;
  for (int layer = 0; layer < side; ++layer) {
    puzzle.plates[stacking[layer].plate] = turned(cube.plates[layer], -stacking[layer].turns);
  }
  return puzzle;
}

Cube cube_of(const Route& route) {
  Cube cube;
  for (const Cell cell : route) cube.set_open(cell, true);
  return cube;
}

Puzzle route_only(const Solution& solution) {
  return unstacked(cube_of(solution.route), solution.stacking);
}

Puzzle with_cell(Puzzle puzzle, Cell cell, bool open) {
  puzzle.set_open(cell, open);
  return puzzle;
}

std::vector<Cell> cells_that_are(bool open, const Puzzle& puzzle) {
  std::vector<Cell> cells;
  cells.reserve(cube_cells);
  for (int layer = 0; layer < side; ++layer) {
    for (Plate left = puzzle.plates[layer] ^ (open ? 0 : full_plate); left != 0; left &= left - 1) {
      cells.push_back(Cell::at(layer * plate_cells + std::countr_zero(left)));
    }
  }
  return cells;
}

Cell under_symmetry(Cell cell, int symmetry) {
  static constexpr std::array<std::array<int, 3>, 6> axis_orders{
      {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};
  const std::array coordinates{cell.layer, cell.row, cell.column};
  const auto along = [&](int axis) {
    const int value = coordinates[axis_orders[symmetry / 8][axis]];
    return (symmetry >> axis & 1) != 0 ? side - 1 - value : value;
  };
  return {along(0), along(1), along(2)};
}

Cube under_symmetry(const Cube& cube, int symmetry) {
  Cube image;
  for (const Cell cell : cells_that_are(true, cube)) {
    image.set_open(under_symmetry(cell, symmetry), true);
  }
  return image;
}

std::uint64_t hash_of(const Puzzle& puzzle) {
  std::uint64_t hash = 0;
  for (const Plate plate : puzzle.plates) hash = Dice(hash ^ plate).next();
  return hash;
}

Plate random_plate(Dice& dice, int percent_open) {
  Plate plate = 0;
  for (int bit = 0; bit < plate_cells; ++bit) plate |= Plate{dice.percent(percent_open)} << bit;
  return plate;
}

Puzzle random_puzzle(Dice& dice, int percent_open) {
  Puzzle puzzle;
  for (Plate& plate : puzzle.plates) plate = random_plate(dice, percent_open);
  return puzzle;
}

Stacking random_stacking(Dice& dice) {
  Stacking stacking = as_given;
  dice.shuffle(stacking);
  for (Placement& placement : stacking) placement.turns = dice.below(turn_count);
  return stacking;
}

Puzzle with_flips(Puzzle puzzle, Dice& dice) {
  for (int flips = dice.between(1, 3); flips > 0; --flips) {
    const Cell cell = Cell::at(dice.below(cube_cells));
    puzzle.set_open(cell, !puzzle.is_open(cell));
  }
  return puzzle;
}

Puzzle thinned(Puzzle puzzle, int max_open, Dice& dice) {
  const Puzzle route = route_only(solve(puzzle));
  std::vector<Cell> cells = cells_that_are(true, puzzle);
  dice.shuffle(cells);
  for (const Cell cell : cells) {
    if (puzzle.open_cells() > max_open && !route.is_open(cell)) puzzle.set_open(cell, false);
  }
  return puzzle;
}

}  // namespace mazecheck
