// A case is the values on which a property is checked once.
#pragma once

#include <optional>

#include "props/puzzles/edits.hpp"

namespace mazecheck {

/// A puzzle with few enough open cells for the reference to try every stacking.
struct SparsePuzzle : Puzzle {};
struct Corner : Cell {};
/// The puzzles that the solver is asked about first.
struct EarlierPuzzles : std::vector<Puzzle> {};

/// Each property takes only the values that it names.
struct Case {
  Puzzle puzzle{};
  /// The stacking in which a route was planted. Any other only makes a weaker case.
  Stacking planted = as_given;
  Turns turns{};
  Order order = given_order;
  Corner corner{};
  Cell cell{};
  EarlierPuzzles earlier{};
  /// Picks one SIMD target of the built-in solver, modulo their number. Without it, all are tried.
  std::optional<std::uint32_t> simd_target{};
  /// Compares every reply with the right answer. Otherwise a saved failure would pass once two
  /// answers that must be equal were both wrong.
  bool judges_every_call = false;
};

/// The puzzle with random turns, order, corner and cell. The first three each start from a copy of
/// `random`, so that saved fuzz inputs keep their meaning.
Case random_case(const Puzzle& puzzle, const Random& random);

/// The case with up to `most` earlier puzzles: near copies of its own, which a cache may mistake
/// for it, or at times a long series of cheap ones, after which a counter has wrapped round.
Case with_earlier_puzzles(Case given, std::int64_t most);

}  // namespace mazecheck
