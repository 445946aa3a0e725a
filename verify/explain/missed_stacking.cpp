#include "verify/explain/missed_stacking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "props/generators/move_list.hpp"
#include "verify/explain/missed_loops.hpp"
#include "verify/explain/missed_route.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

/// Such as "plates 2 and 4 are alike", if that holds of `puzzle` but not of `plainer`.
std::string likeness_lost(const Puzzle& puzzle, const Puzzle& plainer) {
  const auto are_alike = [](const Puzzle& of, int first, int second) {
    for (int way = first == second ? 1 : 0; way < 2 * turn_count; ++way) {
      if (laid(of.plates[first], way) != of.plates[second]) continue;
      // Plates of one cell are equal or symmetric by chance in nearly every small puzzle.
      return !std::has_single_bit(of.plates[first]) || (first != second && way >= turn_count);
    }
    return false;
  };
  for (int first = 0; first < side; ++first) {
    for (int second = side - 1; second >= first; --second) {
      if (!are_alike(puzzle, first, second) || are_alike(plainer, first, second)) continue;
      return first == second ? fmt::format("plate {} is symmetric", first + 1)
                             : fmt::format("plates {} and {} are alike", first + 1, second + 1);
    }
  }
  return "";
}

/// A new route that is just as short could put the suspect right, whatever its fault is.
bool adds_no_best_route(const Puzzle& puzzle, const Puzzle& opened) {
  const int answer = solve(puzzle).answer;
  return solve(opened).answer == answer &&
         std::ranges::all_of(best_stackings(opened, 64), [&](const Stacking& stacking) {
           return cube_distance(stacked(puzzle, stacking)) == answer;
         });
}

/// The suspect is right on the best route alone, so the other cells are what misleads it.
Explanation explain_other_cells(Experiments& experiments, const Fault& fault,
                                const Solution& best) {
  const std::string lead = "It is right when only the best route is open.";
  const int actual = fault.outcome.answer;
  if (actual != no_route && actual % 2 != 0) return {blame_counting(actual)};
  const Cube cube = stacked(fault.puzzle, best.stacking);
  const bool has_other_way = std::ranges::any_of(best.route, [&](Cell cell) {
    return cube_distance(with_cell(cube, cell, false)) != no_route;
  });
  const bool has_rival = has_stacking_of(fault.puzzle, actual);
  if (has_other_way && actual != no_route && !has_rival) {
    return {
        fmt::format("{} Here the same cube has longer ways too, and no stacking's shortest is {}: "
                    "its search of one cube is not sure to find the shortest.",
                    lead, actual)};
  }

  if (std::string cause = blame_likeness(experiments, fault.puzzle); !cause.empty()) {
    return {std::move(cause)};
  }
  if (has_rival && (!has_other_way || experiments.is_right(cube) == true)) {
    return {
        fmt::format("{} Here another stacking has a route of {} moves, which it answers instead: "
                    "look at when it stops or prunes, and how it keeps the minimum.",
                    lead, actual)};
  }
  if (has_rival) {
    return {fmt::format(
        "{} Here that cube has longer ways, and another stacking has a route of {}: its search "
        "is not sure to find the shortest, or it keeps the wrong one.",
        lead, actual)};
  }
  const int extra = fault.puzzle.open_cells() - moves_of(best.route) - 1;
  return {fmt::format("{} It loses that route when {} more {} open{}.", lead, extra,
                      extra == 1 ? "cell is" : "cells are",
                      has_other_way ? ", which give the same cube another way through"
                                    : ", which give that cube no other way through")};
}

/// Being right when the best stacking comes first looks like a gap in the loops. But so does a
/// minimum that the next stacking spoils, as long as the first one ends the search.
bool loses_a_route_that_is_not_final(Experiments& experiments) {
  // One goes back down and the other back west, so that no one missing direction loses both.
  Random random(1);
  return std::ranges::all_of(std::array{down, west}, [&](Cell back) {
    const auto goes_back = [&](Cell from, Cell to) { return to - from == back; };
    for (;;) {
      const Route snake = best_snake(random, 14, 14);
      if (std::ranges::adjacent_find(snake, goes_back) != snake.end()) {
        return experiments.answer(cube_of(snake)) == no_route;
      }
    }
  });
}

}  // namespace

std::string blame_counting(int answer) {
  return fmt::format(
      "It is right when only the best route is open. With more cells it answers {}, "
      "which no route can have: look at how it counts moves, and at what one "
      "search leaves for the next.",
      answer);
}

std::string blame_likeness(Experiments& experiments, const Puzzle& puzzle) {
  // In this order, pairs of plates come before symmetric ones.
  std::map<std::string, std::vector<Puzzle>, std::greater<>> undone;
  for (const Cell cell : cells_that_are(false, puzzle)) {
    const Puzzle changed = with_cell(puzzle, cell, true);
    const bool is_lone = (beside(set_of(puzzle)) & set_of(cell)) == 0;
    const std::string likeness = is_lone ? likeness_lost(puzzle, changed) : "";
    if (!likeness.empty() && adds_no_best_route(puzzle, changed)) {
      undone[likeness].push_back(changed);
    }
  }
  for (int tried = 0; const auto& [likeness, changed] : undone) {
    if (++tried > 2) break;
    if (changed.size() < 2 || experiments.is_right(changed.front()) != true ||
        experiments.is_right(changed.back()) != true) {
      continue;
    }
    return fmt::format(
        "It is wrong while {}, and right once an unused cell changes that: look at what it skips "
        "as a duplicate.",
        likeness);
  }
  return "";
}

Explanation explain_miss(Experiments& experiments, const Fault& fault) {
  const Solution best = plainest_solution(fault.puzzle);
  const Puzzle bare = route_only(best);
  const std::optional<int> on_bare =
      bare == fault.puzzle ? fault.outcome.answer : experiments.answer(bare);
  if (!on_bare || rank_of(*on_bare) < best.answer) return {};
  if (*on_bare == best.answer) return explain_other_cells(experiments, fault, best);

  // Even a bare route's plates can have a second stacking with a longer route.
  if (has_stacking_of(bare, *on_bare) &&
      experiments.is_right(unstacked(lone_route(), best.stacking)) == true &&
      experiments.is_right(cube_of(best.route)) == true) {
    return {fmt::format(
        "It answers {}, the route of another stacking, yet it finds the best one when that comes "
        "first or has no rival: look at when it stops or prunes, and how it keeps the minimum.",
        *on_bare)};
  }
  const Cube cube = cube_of(best.route);
  const std::optional<bool> is_right_stacked =
      cube == bare ? std::optional(false) : experiments.is_right(cube);
  if (!is_right_stacked) return {};
  if (*is_right_stacked && best.answer == shortest_possible &&
      loses_a_route_that_is_not_final(experiments)) {
    return {
        "With the plates already stacked it finds a route of 12, after which it can stop, but "
        "answers -1 for two routes of 14: look at what a stacking without a route does to its "
        "minimum."};
  }
  if (*is_right_stacked) return explain_loops(experiments, cube, best.stacking);

  if (std::string cause = blame_likeness(experiments, bare); !cause.empty()) {
    return {std::move(cause)};
  }

  // The stacking that it is given may be the very one that it skips, or be spoilt by a later one.
  // Depending on which way it turns plates, one of these two comes last in the usual loops.
  for (const int turns : {3, 1}) {
    const Stacking last{{{4, turns}, {3, turns}, {2, turns}, {1, turns}, {0, turns}}};
    const std::optional<bool> is_right_last = experiments.is_right(unstacked(cube, last));
    if (!is_right_last) return {};
    if (!*is_right_last) continue;
    // A program that tries one of each order and its reverse has now met the route backwards.
    const std::optional<bool> is_right_backwards =
        experiments.is_right(under_symmetry(cube, all_axes_reversed));
    if (!is_right_backwards) return {};
    if (*is_right_backwards) {
      return {
          "With the plates already stacked it misses this route, and finds the same one "
          "stacked backwards: look for a move or a cell that its search lacks."};
    }
    return {
        "It misses the route when that stacking comes first, and finds it when it comes last: "
        "look at what it skips, and at what a later stacking does to its minimum."};
  }
  return {what_the_route_needs(experiments, best.route)};
}

}  // namespace mazecheck
