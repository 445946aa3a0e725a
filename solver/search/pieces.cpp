#include "solver/search/pieces.hpp"

namespace mazecheck::search {
namespace {

constexpr Plate row_mask = (1 << side) - 1;

struct Turns {
  std::array<SplitPlate, turn_count> cells{};
  TurnedRows rows{};
};

// Turning moves each cell on its own, so a plate's turns are the union of its rows' turns.
constexpr auto turns_of_row = [] {
  std::array<std::array<Turns, row_mask + 1>, side> table{};
  for (int row = 0; row < side; ++row) {
    for (Plate cells = 0; cells <= row_mask; ++cells) {
      for (int turns = 0; turns < turn_count; ++turns) {
        const Plate plate = turned(cells << (row * side), turns);
        table[row][cells].cells[turns] = split(plate);
        for (int to = 0; to < side; ++to) {
          table[row][cells].rows[to] |= (plate >> (to * side) & row_mask) << (8 * turns);
        }
      }
    }
  }
  return table;
}();

}  // namespace

Pieces::Pieces(const Puzzle& puzzle) {
  for (int plate = 0; plate < side; ++plate) {
    Turns all;
    for (int row = 0; row < side; ++row) {
      const Turns& part = turns_of_row[row][puzzle.plates[plate] >> (row * side) & row_mask];
      for (int turns = 0; turns < turn_count; ++turns) all.cells[turns] |= part.cells[turns];
      for (int to = 0; to < side; ++to) all.rows[to] |= part.rows[to];
    }
    for (int turns = 0; turns < turn_count; ++turns) {
      cells[plate * turn_count + turns] = all.cells[turns];
    }
    rows[plate] = all.rows;
  }
}

}  // namespace mazecheck::search
