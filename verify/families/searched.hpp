// The families that search with the solver for puzzles of a certain shape. They could throw away
// the very puzzles on which the solver is wrong, so they serve for every suspect but the solver
// itself.
#pragma once

#include <mazecheck/solver/puzzle.hpp>
#include <optional>

#include "props/puzzles/random.hpp"

namespace mazecheck {

Puzzle draw_winding(Random& random);
Puzzle draw_near_miss(Random& random);
Puzzle draw_needle(Random& random);
Puzzle draw_decoy(Random& random);
Puzzle draw_rivals(Random& random);
Puzzle draw_twins(Random& random);
Puzzle draw_loops(Random& random);
Puzzle draw_neighbours(Random& random);
Puzzle draw_long(Random& random);
Puzzle draw_dense(Random& random);

Puzzle draw_orbit(Random& random);
Puzzle draw_palindrome(Random& random);
Puzzle draw_forks(Random& random);
Puzzle draw_crossing(Random& random);
Puzzle draw_lookalikes(Random& random);
Puzzle draw_variant(Random& random);

// The search for the corpus anneals cubes as `draw_forks` does, and shares these.

/// Whether no other stacking of the cube's layers has a shorter route.
bool lies_best(const Cube& cube);

/// `changed`, unless it is the same as before, or its route is straight or gone.
std::optional<Cube> if_new_and_winding(const Cube& changed, const Cube& before);

/// A small score for up to ten cells off the route, from which forks can grow.
double fork_bonus(const Cube& cube);

}  // namespace mazecheck
