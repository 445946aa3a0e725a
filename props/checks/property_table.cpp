#include "props/checks/property_table.hpp"

#include <algorithm>

#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

/// The puzzle with one of its open cells blocked, or one of its blocked cells opened.
Puzzle with_picked_cell(const Case& given, bool open) {
  const std::vector<Cell> cells = cells_that_are(!open, given.puzzle);
  if (cells.empty()) return given.puzzle;
  return with_cell(given.puzzle, cells[given.variation.pick * cells.size() >> 32], open);
}

// What is asked.

Puzzles just_the_puzzle(const Case& given) { return {given.puzzle}; }
Puzzles and_turned(const Case& given) {
  return {given.puzzle, turned(given.puzzle, given.variation.turns)};
}
Puzzles and_reordered(const Case& given) {
  return {given.puzzle, reordered(given.puzzle, given.variation.order)};
}
Puzzles and_turned_to_the_corner(const Case& given) {
  return {given.puzzle, turned_to(given.variation.corner, given.cube())};
}
Puzzles and_mirrored(const Case& given) { return {given.puzzle, mirrored(given.puzzle)}; }
Puzzles and_opened(const Case& given) { return {given.puzzle, with_picked_cell(given, true)}; }
Puzzles and_blocked(const Case& given) { return {given.puzzle, with_picked_cell(given, false)}; }
Puzzles and_its_cube(const Case& given) { return {given.puzzle, given.cube()}; }
Puzzles all_images_of_its_cube(const Case& given) {
  Puzzles images(symmetry_count, given.cube());
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    images[symmetry] = under_symmetry(images[0], symmetry);
  }
  return images;
}

// The laws.

int distance_from_the_corner(const Case& given, const Cube& cube) {
  const Cell corner = given.variation.corner;
  return reference_distance(turned_to(corner, cube), corner);
}

bool same_answer(const Case& /*given*/, Replies replies) {
  return replies[0].outcome.answer == replies[1].outcome.answer;
}

bool within_the_bound(const Case& given, Replies replies) {
  return rank_of(replies[0].outcome.answer) <=
         rank_of(distance_from_the_corner(given, given.cube()));
}

// A suspect need not name a best stacking, so the built-in solver's is taken.
bool reached_from_the_corner(const Case& given, Replies replies) {
  const Cube best = best_cube(given.puzzle, solve(given.puzzle));
  return same_answer(given, replies) && within_the_bound(given, replies) &&
         replies[0].outcome.answer == distance_from_the_corner(given, best);
}

bool no_worse(const Case& /*given*/, Replies replies) {
  return rank_of(replies[1].outcome.answer) <= rank_of(replies[0].outcome.answer);
}

bool same_unless_route_is_cut(const Case& given, Replies replies) {
  const Solution& solution = replies[0].solution;
  if (route_problem(given.puzzle, solution)) return false;
  const bool is_cut = !solution.route.empty() &&
                      overlaid(replies[1].puzzle, route_only(solution)) != replies[1].puzzle;
  return is_cut || same_answer(given, replies);
}

bool in_range(const Case& /*given*/, Replies replies) {
  const int answer = replies[0].outcome.answer;
  return answer == no_route || (answer >= shortest_possible && answer % 2 == 0);
}

bool same_distance(const Case& /*given*/, Replies replies) {
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    if (replies[symmetry].distances[symmetry % 8] != replies[0].distances[0]) return false;
  }
  return true;
}

using enum Ability;

// clang-format off
constexpr auto table = std::to_array<Property>({
    {"agreement", "the answer is the one that the reference gives",
     answer, 1, 300, just_the_puzzle, nullptr},
    {"rotation-invariance", "turning any plates leaves the answer unchanged",
     answer, 2, 20, and_turned, same_answer},
    {"permutation-equivalence", "reordering the plates leaves the answer unchanged",
     answer, 2, 20, and_reordered, same_answer},
    {"corner-symmetry", "the reference reaches the answer from each of the eight corners",
     answer, 2, 12, and_turned_to_the_corner, reached_from_the_corner},
    {"legal-route", "the route is legal and as long as the answer",
     route, 1, 40, just_the_puzzle, nullptr},
    {"planted-bound", "no stacking of a planted cube, from any corner, beats the answer",
     answer, 1, 180, just_the_puzzle, within_the_bound},
    {"mirror-invariance", "mirroring all five plates leaves the answer unchanged",
     answer, 2, 5, and_mirrored, same_answer},
    {"opening-never-hurts", "opening a cell never makes the answer worse",
     answer, 2, 5, and_opened, no_worse},
    {"blocking-off-route", "blocking a cell off the reported route never changes the answer",
     route, 2, 5, and_blocked, same_unless_route_is_cut},
    {"answer-range", "the answer is -1, or even and at least 12",
     answer, 1, 2, just_the_puzzle, in_range},
    {"cube-agreement", "the distance from each corner of one cube is the reference's",
     distance, 1, 8, and_its_cube, nullptr},
    {"cube-symmetry", "the distance in one cube is unchanged by its 48 symmetries",
     distance, 1, 1, all_images_of_its_cube, same_distance},
    {"round-trip", "writing and then reading a puzzle gives it back",
     text, 1, 2, just_the_puzzle, nullptr},
});
// clang-format on

}  // namespace

std::span<const Property> properties() { return table; }

const Property& direct_check(Ability ability) {
  return *std::ranges::find_if(table, [&](const Property& property) {
    return property.needs == ability && property.law == nullptr;
  });
}

}  // namespace mazecheck
