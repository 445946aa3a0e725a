#pragma once

#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// Bit n is the cell with index n.
__extension__ using CellSet = unsigned __int128;

constexpr CellSet set_of(int index) { return CellSet{1} << index; }

constexpr CellSet set_of(const Cube& cube) {
  CellSet cells = 0;
  for (int layer = 0; layer < side; ++layer) {
    cells |= CellSet{cube.plates[layer]} << (layer * plate_cells);
  }
  return cells;
}

/// The lowest index in a set that is not empty.
constexpr int first_of(CellSet cells) {
  const auto low = static_cast<std::uint64_t>(cells);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(cells >> 64));
}

}  // namespace mazecheck
