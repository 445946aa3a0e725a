// The puzzle's vocabulary: plates, cells, stackings and routes.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

namespace mazecheck {

inline constexpr int side = 5;
inline constexpr int turn_count = 4;
inline constexpr int plate_cells = side * side;
inline constexpr int cube_cells = side * plate_cells;

inline constexpr int no_route = -1;
inline constexpr int shortest_possible = 3 * (side - 1);

/// Bit `5 * row + column` is set where the cell is open. Bits 25 and up are zero.
using Plate = std::uint32_t;
inline constexpr Plate full_plate = (Plate{1} << plate_cells) - 1;

/// Coordinates run from 0 to 4. Layer 0 is the bottom; row 0 is north and column 0 is west.
struct Cell {
  int layer = 0;
  int row = 0;
  int column = 0;

  /// Cells are numbered 0 to 124 in the order of the text format.
  static constexpr Cell at(int index) {
    return {index / plate_cells, index / side % side, index % side};
  }
  [[nodiscard]] constexpr int index() const { return layer * plate_cells + row * side + column; }
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

inline constexpr Cell entrance_cell{0, 0, 0};
inline constexpr Cell exit_cell{side - 1, side - 1, side - 1};

struct Puzzle {
  std::array<Plate, side> plates{};

  [[nodiscard]] constexpr bool is_open(Cell cell) const {
    return (plates[cell.layer] >> (cell.row * side + cell.column) & 1) != 0;
  }
  constexpr void set_open(Cell cell, bool open) {
    const Plate bit = Plate{1} << (cell.row * side + cell.column);
    plates[cell.layer] = open ? plates[cell.layer] | bit : plates[cell.layer] & ~bit;
  }
  [[nodiscard]] constexpr int open_cells() const {
    int count = 0;
    for (const Plate plate : plates) count += std::popcount(plate);
    return count;
  }
  friend auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

/// Five plates that have been stacked: `plates[n]` is layer n.
using Cube = Puzzle;

/// Which of the puzzle's plates (0 to 4) fills a layer, after how many clockwise quarter turns.
struct Placement {
  int plate = 0;
  int turns = 0;
  friend auto operator<=>(const Placement&, const Placement&) = default;
};

/// One placement a layer, from the bottom up.
using Stacking = std::array<Placement, side>;

/// Every cell visited, the entrance and the exit included.
using Route = std::vector<Cell>;

/// The plate after `turns` clockwise quarter turns; a negative count turns it the other way.
constexpr Plate turned(Plate plate, int turns) {
  for (int turn = 0; turn < (turns & 3); ++turn) {
    Plate next = 0;
    for (; plate != 0; plate &= plate - 1) {
      const int bit = std::countr_zero(plate);
      next |= Plate{1} << (bit % side * side + (side - 1 - bit / side));
    }
    plate = next;
  }
  return plate;
}

constexpr Cube stacked(const Puzzle& puzzle, const Stacking& stacking) {
  Cube cube;
  for (int layer = 0; layer < side; ++layer) {
    cube.plates[layer] = turned(puzzle.plates[stacking[layer].plate], stacking[layer].turns);
  }
  return cube;
}

}  // namespace mazecheck
