// A cube as two 64-bit words, one for each colour of a three-dimensional chessboard.
//
// Cell i = 25 * layer + 5 * row + column is bit i / 2 of the word for its parity. In layer 0:
//
//      even word           odd word
//      0  .  1  .  2       .  0  .  1  .
//      .  3  .  4  .       2  .  3  .  4
//      5  .  6  .  7       .  5  .  6  .
//      .  8  .  9  .       7  .  8  .  9
//     10  . 11  . 12       . 10  . 11  .
//
// Every move changes the colour, so one step of a breadth-first search maps one word to the other.
#pragma once

#include <cstdint>
#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck::search {

using Word = std::uint64_t;

/// Left unset by default, since the search keeps room for hundreds that it seldom fills.
struct Bitboard {
  Word even;
  Word odd;

  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) {
    return {a.even | b.even, a.odd | b.odd};
  }
};

inline constexpr Word entrance_bit = 1;
inline constexpr Word exit_bit = Word{1} << (exit_cell.index() / 2);

/// The cells whose coordinate along `axis` is not `edge`.
consteval Bitboard away_from(int Cell::* axis, int edge) {
  Bitboard cells{};
  for (int index = 0; index < cube_cells; ++index) {
    if (Cell::at(index).*axis == edge) continue;
    (index % 2 == 0 ? cells.even : cells.odd) |= Word{1} << (index / 2);
  }
  return cells;
}

inline constexpr Bitboard may_go_west = away_from(&Cell::column, 0);
inline constexpr Bitboard may_go_east = away_from(&Cell::column, side - 1);
inline constexpr Bitboard may_go_north = away_from(&Cell::row, 0);
inline constexpr Bitboard may_go_south = away_from(&Cell::row, side - 1);

// Moves of 1, 5 and 25 cells are shifts by half as much, rounded one way or the other. Moves off
// the top leave stray high bits, which the caller's mask of open cells removes.
constexpr Word next_to_even(Word cells) {
  return (cells & may_go_east.even) | (cells & may_go_west.even) >> 1 |
         (cells & may_go_south.even) << 2 | (cells & may_go_north.even) >> 3 | cells << 12 |
         cells >> 13;
}

constexpr Word next_to_odd(Word cells) {
  return (cells & may_go_east.odd) << 1 | (cells & may_go_west.odd) |
         (cells & may_go_south.odd) << 3 | (cells & may_go_north.odd) >> 2 | cells << 13 |
         cells >> 12;
}

/// A plate with its 13 even cells in the low half and its 12 odd cells in the high half.
using SplitPlate = std::uint32_t;

constexpr SplitPlate split(Plate plate) {
  const auto every_other_bit = [](Plate bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0f0f0f0f;
    bits = (bits | bits >> 4) & 0x00ff00ff;
    return (bits | bits >> 8) & 0xffff;
  };
  return every_other_bit(plate) | every_other_bit(plate >> 1) << 16;
}

/// A plate laid in `layer`. In an odd layer, its colours are swapped.
constexpr Bitboard in_layer(SplitPlate plate, int layer) {
  const int first = layer * plate_cells;
  const Word low = Word{plate & 0xffff} << (first / 2);
  const Word high = Word{plate >> 16} << ((first + 1) / 2);
  return layer % 2 == 0 ? Bitboard{low, high} : Bitboard{high, low};
}

/// The inverse of `in_layer`, for cells of which none lies above `layer`.
constexpr SplitPlate top_layer(Bitboard cells, int layer) {
  const int first = layer * plate_cells;
  const Word low = (layer % 2 == 0 ? cells.even : cells.odd) >> (first / 2);
  const Word high = (layer % 2 == 0 ? cells.odd : cells.even) >> ((first + 1) / 2);
  return static_cast<SplitPlate>(low | high << 16);
}

}  // namespace mazecheck::search
