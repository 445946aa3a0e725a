// The optimized solver. Both functions are pure and may be called from any thread.
#pragma once

#include <cstdint>
#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

struct Solution {
  /// The fewest moves over all stackings, or `no_route`.
  int answer = no_route;
  /// A stacking that reaches the answer; meaningless without a route.
  Stacking stacking{};
  /// A shortest route through that stacking from `entrance_cell` to `exit_cell`, or empty.
  Route route;
  /// Flood steps spent, none for an answer of 12. The same on every processor, not in every
  /// version.
  std::int64_t work = 0;

  // Written out, since llvm-cov miscounts the branches of a defaulted one.
  friend bool operator==(const Solution& a, const Solution& b) {
    return a.answer == b.answer && a.stacking == b.stacking && a.route == b.route &&
           a.work == b.work;
  }
};

Solution solve(const Puzzle& puzzle);

/// The fewest moves from the corner `entrance` to the opposite corner, or `no_route`.
int cube_distance(const Cube& cube, Cell entrance = entrance_cell);

}  // namespace mazecheck
