// The kinds of argument that only the project's own properties take. Puzzle, Turns, Order and Cell
// are public.
#pragma once

#include <mazecheck/props/argument.hpp>

#include "props/generators/families.hpp"

namespace mazecheck {

/// A puzzle with few enough open cells for the reference to try every stacking.
struct SparsePuzzle : Puzzle {};

struct Corner : Cell {};

/// Puzzles for one solver to answer in order.
struct Sequence {
  /// This bounds a file's size, and the memory of a long run.
  static constexpr std::size_t most_earlier = 1 << 20;

  std::vector<Puzzle> earlier;
  Planted last;
};

MAZECHECK_DECLARE_ARGUMENT(Planted);
MAZECHECK_DECLARE_ARGUMENT(SparsePuzzle);
MAZECHECK_DECLARE_ARGUMENT(Corner);
MAZECHECK_DECLARE_ARGUMENT(Sequence);

/// For a puzzle that has no planted route. Its best one stands in, found without the solver.
Planted with_best_stacking(const Puzzle& puzzle);

/// Most often, the other puzzles are near copies of `last`, which a cache may mistake for it. One
/// of them may then swap places with `last`. At times they are a long series of cheap puzzles
/// instead, long enough for a counter of calls to wrap round.
Sequence sequence_around(const Planted& last, std::int64_t most_earlier, Random& random);

/// Such as "top south-west corner".
std::string corner_name(Cell corner);

inline std::ostream& operator<<(std::ostream& out, const Corner& corner) {
  return out << corner_name(corner);
}

}  // namespace mazecheck
