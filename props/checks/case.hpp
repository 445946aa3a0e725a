// Everything that one check of a property is given.
#pragma once

#include "props/puzzles/edits.hpp"

namespace mazecheck {

/// What a law may vary. Each law uses only its own part.
struct Variation {
  Turns turns{};
  Order order = given_order;
  Cell corner{};
  /// Chooses from a list of cells, as a fraction of 2^32.
  std::uint32_t pick = 0;
};

/// Each part is drawn from the random as they are given. Stored fuzz findings rely on that.
inline Variation random_variation(const Random& random) {
  std::array<Random, 3> copies{random, random, random};
  const std::uint64_t bits = copies[2].next();
  return {.turns = random_turns(copies[0]),
          .order = random_order(copies[1]),
          .corner = under_symmetry(entrance_cell, static_cast<int>(bits % 8)),
          .pick = static_cast<std::uint32_t>(bits >> 32)};
}

struct Case {
  Puzzle puzzle{};
  /// A stacking that is known or likely to have a route. Any other only makes a weaker case.
  Stacking planted = as_given;
  Variation variation{};

  [[nodiscard]] Cube cube() const { return stacked(puzzle, planted); }
};

/// The case for a puzzle that came without a planted route: the solver's best stands in for one.
inline Case case_of(const Puzzle& puzzle, const Variation& variation) {
  const Solution solution = solve(puzzle);
  return {puzzle, solution.route.empty() ? as_given : solution.stacking, variation};
}

}  // namespace mazecheck
