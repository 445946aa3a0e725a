#include "verify/explain/too_good.hpp"

#include <fmt/format.h>

#include "props/puzzles/edits.hpp"
#include "verify/explain/missed_loops.hpp"
#include "verify/explain/missed_stacking.hpp"

namespace mazecheck {
namespace {

constexpr Stacking scrambling{{{3, 1}, {0, 2}, {4, 3}, {1, 1}, {2, 3}}};

/// The suspect has missed the lone route, scrambled.
Explanation explain_loss(Experiments& experiments) {
  // It invents routes, so one right answer could be luck.
  for (const Cube& cube : {lone_route(), under_symmetry(lone_route(), rows_for_columns)}) {
    const std::optional<int> answer = experiments.answer(cube);
    if (answer == no_route) {
      return {
          "It also misses a straight route in plates that are already stacked: look at how it "
          "reads the plates, and builds the cube from them."};
    }
    if (answer != shortest_possible) return {};
  }
  Explanation found = explain_loops(experiments, lone_route(), scrambling);
  found.cause.insert(0, "It loses routes too. ");
  return found;
}

/// In any order and any turns, the same plates make the same cubes, but in another sequence.
Explanation blame_sequence(Experiments& experiments, const Fault& fault) {
  const auto changes = [&](const Puzzle& variant) {
    const int actual = fault.outcome.answer;
    const int other = experiments.answer(variant).value_or(actual);
    // A stop at 12 may hide a cube with a lower count.
    return other != actual && std::max(rank_of(other), actual) > shortest_possible;
  };
  const auto seen = [](const char* change, const char* advice) {
    return fmt::format(
        "It finds a lone route among scrambled plates, yet here its answer changes "
        "when they come {}: look at what one search leaves for the next, {}.",
        change, advice);
  };
  for (const Order& order : {Order{{4, 3, 2, 1, 0}}, Order{{2, 0, 4, 1, 3}}}) {
    if (!changes(reordered(fault.puzzle, order))) continue;
    return {seen("in another order", "such as its queue"), {}, {"permutation-equivalence"}};
  }
  for (const int turns : {1, 2}) {
    if (!changes(turned(fault.puzzle, Turns{{turns, turns, turns, turns, turns}}))) continue;
    return {seen("turned", "and at each entry of its turns"), {}, {"rotation-invariance"}};
  }
  return {};
}

}  // namespace

Explanation explain_without_a_breach(Experiments& experiments, const Fault& fault) {
  // Plates that are misread or mangled gain some routes and lose others. A loss is easier to trace.
  const std::optional<int> on_lone_route = experiments.answer(unstacked(lone_route(), scrambling));
  if (on_lone_route == no_route) return explain_loss(experiments);
  if (on_lone_route != shortest_possible) return {};

  const int actual = fault.outcome.answer;
  const bool is_possible = actual >= shortest_possible && actual % 2 == 0;
  if (is_possible || fault.expected == no_route ||
      experiments.is_right(route_only(solve(fault.puzzle))) != true) {
    return blame_sequence(experiments, fault);
  }
  return {blame_counting(actual)};
}

}  // namespace mazecheck
