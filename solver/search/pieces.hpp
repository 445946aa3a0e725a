// A piece is a plate in one of its turns. A puzzle has twenty, numbered 4 * plate + turns.
#pragma once

#include <array>
#include <cstdint>
#include <mazecheck/solver/puzzle.hpp>

#include "solver/search/bitboard.hpp"

namespace mazecheck::search {

inline constexpr int piece_count = side * turn_count;

/// One word a row. Byte t of the word is that row after t turns, so four turns move as one.
using TurnedRows = std::array<std::uint32_t, side>;

struct Pieces {
  explicit Pieces(const Puzzle& puzzle);

  std::array<SplitPlate, piece_count> cells{};
  std::array<TurnedRows, side> rows{};
};

constexpr int plate_of(int piece) { return piece / turn_count; }
constexpr int half_turned(int piece) { return piece ^ 2; }
constexpr Placement placement_of(int piece) { return {plate_of(piece), piece % turn_count}; }

}  // namespace mazecheck::search
