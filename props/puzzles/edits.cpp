#include "props/puzzles/edits.hpp"

#include <algorithm>

namespace mazecheck {

const std::vector<Order>& all_orders() {
  static const std::vector<Order> orders = [] {
    std::vector<Order> all{given_order};
    for (Order order = given_order; std::ranges::next_permutation(order).found;) {
      all.push_back(order);
    }
    return all;
  }();
  return orders;
}

Puzzle turned(Puzzle puzzle, const Turns& turns) {
  for (int plate = 0; plate < side; ++plate) {
    puzzle.plates[plate] = turned(puzzle.plates[plate], turns[plate]);
  }
  return puzzle;
}

Puzzle reordered(const Puzzle& puzzle, const Order& order) {
  Puzzle result;
  for (int place = 0; place < side; ++place) result.plates[place] = puzzle.plates.at(order[place]);
  return result;
}

Plate mirrored(Plate plate) {
  constexpr Plate west_column = 0b00001'00001'00001'00001'00001;
  Plate image = 0;
  for (int column = 0; column < side; ++column) {
    image |= (plate >> column & west_column) << (side - 1 - column);
  }
  return image;
}

Plate laid(Plate plate, int way) { return turned(way < turn_count ? plate : mirrored(plate), way); }

Puzzle mirrored(Puzzle puzzle) {
  for (Plate& plate : puzzle.plates) plate = mirrored(plate);
  return puzzle;
}

Plate taken_back(Plate plate, int way) {
  return way < turn_count ? turned(plate, -way) : laid(plate, way);  // A flip undoes itself.
}

Likeness::Likeness(const Puzzle& puzzle, int ways) {
  for (int plate = 0; plate < side; ++plate) {
    for (int way = 0; way < ways; ++way) {
      const Plate shape = laid(puzzle.plates[plate], way);
      for (int other = 0; other < side; ++other) {
        if (puzzle.plates[other] == shape) copies_.push_back({plate, way, other});
      }
    }
  }
}

Puzzle Likeness::with_copies(const Puzzle& cells) const {
  Puzzle all = cells;
  for (const auto [plate, way, other] : copies_) {
    if (cells.plates[plate] != 0) all.plates[other] |= laid(cells.plates[plate], way);
  }
  return all;
}

Puzzle unstacked(const Cube& cube, const Stacking& stacking) {
  Puzzle puzzle;
  for (int layer = 0; layer < side; ++layer) {
    puzzle.plates[stacking[layer].plate] = turned(cube.plates[layer], -stacking[layer].turns);
  }
  return puzzle;
}

Cube turned_to(Cell corner, const Cube& cube) {
  const Plate end = Plate{1} << (corner.layer == 0 ? 0 : plate_cells - 1);
  int turns = 0;
  while (turned(end, turns) != Plate{1} << corner.index() % plate_cells) ++turns;
  return turned(cube, Turns{{turns, turns, turns, turns, turns}});
}

Cube cube_of(const Route& route) {
  Cube cube;
  for (const Cell cell : route) cube.set_open(cell, true);
  return cube;
}

Stacking best_stacking(const Solution& solution) {
  return solution.route.empty() ? as_given : solution.stacking;
}

Cube best_cube(const Puzzle& puzzle, const Solution& solution) {
  Cube cube = stacked(puzzle, best_stacking(solution));
  if (solution.route.empty()) return cube;
  Cell start = std::min(solution.route.front(), solution.route.back());
  for (int turns = 1; turns < turn_count && start != entrance_cell; ++turns) {
    cube = turned(cube, Turns{{1, 1, 1, 1, 1}});
    start = quarter_turned(start);
  }
  return cube;
}

Puzzle overlaid(Puzzle puzzle, const Puzzle& other) {
  for (int plate = 0; plate < side; ++plate) puzzle.plates[plate] |= other.plates[plate];
  return puzzle;
}

Puzzle without(Puzzle puzzle, const Puzzle& other) {
  for (int plate = 0; plate < side; ++plate) puzzle.plates[plate] &= ~other.plates[plate];
  return puzzle;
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
  for (const Plate plate : puzzle.plates) hash = Random(hash ^ plate).next();
  return hash;
}

Plate random_plate(Random& random, int percent_open) {
  Plate plate = 0;
  for (int bit = 0; bit < plate_cells; ++bit) plate |= Plate{random.percent(percent_open)} << bit;
  return plate;
}

Puzzle random_puzzle(Random& random, int percent_open) {
  Puzzle puzzle;
  for (Plate& plate : puzzle.plates) plate = random_plate(random, percent_open);
  return puzzle;
}

Turns random_turns(Random& random) {
  Turns turns{};
  for (int& count : turns) count = random.below(turn_count);
  return turns;
}

Order random_order(Random& random) {
  Order order = given_order;
  random.shuffle(order);
  return order;
}

Stacking random_stacking(Random& random) {
  Stacking stacking = as_given;
  random.shuffle(stacking);
  for (Placement& placement : stacking) placement.turns = random.below(turn_count);
  return stacking;
}

Puzzle scrambled(const Cube& cube, Random& random) {
  return unstacked(cube, random_stacking(random));
}

Puzzle with_flips(Puzzle puzzle, Random& random) {
  for (int flips = random.between(1, 3); flips > 0; --flips) {
    const Cell cell = Cell::at(random.below(cube_cells));
    puzzle.set_open(cell, !puzzle.is_open(cell));
  }
  return puzzle;
}

}  // namespace mazecheck
