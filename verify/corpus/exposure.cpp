#include "verify/corpus/exposure.hpp"

#include <algorithm>

#include "props/puzzles/planting.hpp"
#include "verify/families/annealing.hpp"
#include "verify/families/needles.hpp"
#include "verify/families/searched.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t most_best_stackings = 16;
constexpr Stacking reversed{{{4, 2}, {3, 2}, {2, 2}, {1, 2}, {0, 2}}};
constexpr CellSet all_corners = in_every_layer(corner_cells);

bool is_best_needle(const Cube& cube) { return lies_best(cube) && is_needle(cube); }

/// For a mutant that leaves marks for later searches. Every copy of the route must come just after
/// a search that spoils it. With all corners open, every order makes the same number of searches,
/// so the two orders that hold the copies can be run alone.
Cube annealed_against_stale_marks(const Mutant& mutant, Random& random, int steps) {
  Recipe recipe = mutant.answer.recipe();
  recipe.orders = [](const Puzzle&) { return std::vector{given_order, Order{{4, 3, 2, 1, 0}}}; };
  const RecipeSolver two_orders(recipe);
  const auto neighbour = [&](const Cube& cube) {
    return if_new_and_winding(cube_of(set_of(with_other_forks(cube, random)) | all_corners), cube);
  };
  const auto times_found = [&](const Cube& cube) {
    return two_orders.times_found(cube, cube_distance(cube));
  };
  return annealed(needle_with_open_corners(random),
                  {.steps = steps,
                   .temperature = 0.25,
                   .neighbour = neighbour,
                   .score = [&](const Cube& cube) { return fork_bonus(cube) - times_found(cube); },
                   .is_allowed = is_best_needle,
                   .is_done =
                       [&](const Cube& cube) {
                         return times_found(cube) == 0 && Candidate(cube).exposes(mutant);
                       }},
                  random);
}

}  // namespace

Cube needle_with_open_corners(Random& random) {
  for (;;) {
    const Cube cube = cube_of(set_of(cube_of(best_snake(random, 14, 30))) | all_corners);
    if (cube_distance(cube) > shortest_possible && is_best_needle(cube)) return cube;
  }
}

bool errs_within_one_cube(const Mutant& mutant) {
  return mutant.kind == Mistake::Kind::other_search || mutant.kind == Mistake::Kind::at_one_place;
}

Candidate::Candidate(const Puzzle& puzzle) : puzzle(puzzle), answer(solve(puzzle).answer) {
  if (puzzle.open_cells() < 80) best = best_stackings(puzzle, most_best_stackings + 1);
  if (best.size() > most_best_stackings) best.clear();
}

bool Candidate::seems_to_expose(const Mutant& mutant) const {
  if (!errs_within_one_cube(mutant)) return mutant.answer(puzzle) != answer;
  return !best.empty() && std::ranges::none_of(best, [&](const Stacking& stacking) {
    return mutant.answer.copies_found(puzzle, {stacking}, answer) > 0;
  });
}

bool Candidate::exposes(const Mutant& mutant) const {
  return seems_to_expose(mutant) &&
         (!errs_within_one_cube(mutant) || mutant.answer(puzzle) != answer);
}

std::optional<Puzzle> anneal_against(const Mutant& mutant, std::uint64_t seed, int steps) {
  Random random(seed);
  if (!errs_within_one_cube(mutant)) {
    const Recipe& recipe = mutant.answer.recipe();
    if (recipe.stamp_bits == 0 && recipe.clearing == Clearing::every_search) return std::nullopt;
    const Cube last = annealed_against_stale_marks(mutant, random, steps);
    return Candidate(last).exposes(mutant) ? std::optional(last) : std::nullopt;
  }
  // A lost move only needs the route laid anew. Another search needs forks to go wrong at.
  const bool needs_forks = mutant.kind == Mistake::Kind::other_search;
  const auto neighbour = [&](const Cube& cube) {
    return if_new_and_winding(
        needs_forks ? with_other_forks(cube, random) : with_new_stretch(cube, random), cube);
  };
  const auto copies_found = [&](const Cube& cube) {
    return mutant.answer.copies_found(cube, {as_given, reversed}, cube_distance(cube));
  };
  const auto score = [&](const Cube& cube) {
    // A longer route can hold more copies of a move.
    return (needs_forks ? fork_bonus(cube) : 0.04 * cube_distance(cube)) - copies_found(cube);
  };
  const auto exposes = [&](const Cube& cube) {
    return copies_found(cube) == 0 && Candidate(cube).exposes(mutant);
  };
  const Cube start = cube_of(best_snake(random, 20, 36));
  const Cube last = annealed(
      start,
      {.steps = needs_forks ? 4 * steps : steps,
       .temperature = 0.25,
       .neighbour = neighbour,
       .score = score,
       .is_allowed =
           [&](const Cube& cube) { return lies_best(cube) && (!needs_forks || is_needle(cube)); },
       .is_done = exposes},
      random);
  return exposes(last) ? std::optional(last) : std::nullopt;
}

}  // namespace mazecheck
