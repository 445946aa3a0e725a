// Sets of cells as 128-bit words, for laying routes quickly. It shares nothing with the solver's
// bitboards, so that a fault in those cannot bend the test data.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

/// Bit n is the cell with index n.
__extension__ using CellSet = unsigned __int128;

inline constexpr CellSet all_cells = (CellSet{1} << cube_cells) - 1;

constexpr CellSet set_of(int index) { return CellSet{1} << index; }
constexpr CellSet set_of(Cell cell) { return set_of(cell.index()); }

constexpr CellSet set_of(const Cube& cube) {
  CellSet cells = 0;
  for (int layer = 0; layer < side; ++layer) {
    cells |= CellSet{cube.plates[layer]} << (layer * plate_cells);
  }
  return cells;
}

constexpr Cube cube_of(CellSet cells) {
  Cube cube;
  for (int layer = 0; layer < side; ++layer) {
    cube.plates[layer] = static_cast<Plate>(cells >> (layer * plate_cells)) & full_plate;
  }
  return cube;
}

constexpr CellSet in_every_layer(Plate plate) {
  return set_of(Cube{{plate, plate, plate, plate, plate}});
}

inline constexpr CellSet not_west = in_every_layer(0b11110'11110'11110'11110'11110);
inline constexpr CellSet not_north = in_every_layer(0b11111'11111'11111'11111'00000);

/// The cells one move north, south, east or west of any of these.
constexpr CellSet beside(CellSet cells) {
  return (cells & not_west) >> 1 | (cells << 1 & not_west) | (cells & not_north) >> side |
         (cells << side & not_north);
}

/// These cells, and those one move from any of them.
constexpr CellSet around(CellSet cells) {
  return cells | beside(cells) | cells >> plate_cells | (cells << plate_cells & all_cells);
}

/// The open cells that a walk from the open ones among `starts` can reach.
constexpr CellSet reachable(CellSet starts, CellSet open) {
  CellSet cells = starts & open;
  for (CellSet before = 0; cells != before;) {
    before = cells;
    cells = around(cells) & open;
  }
  return cells;
}

constexpr int size_of(CellSet cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64));
}

/// The lowest index in a set that is not empty.
constexpr int first_of(CellSet cells) {
  const auto low = static_cast<std::uint64_t>(cells);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(cells >> 64));
}

/// Any cell of a set that is not empty.
inline Cell random_cell(CellSet cells, Random& random) {
  for (int skipped = random.below(size_of(cells)); skipped > 0; --skipped) cells &= cells - 1;
  return Cell::at(first_of(cells));
}

}  // namespace mazecheck
