// The families that search with the solver for puzzles of a certain shape. They could throw away
// the very puzzles on which the solver is wrong, so they serve for every suspect but the solver
// itself.
#pragma once

#include "props/generators/families.hpp"
#include "verify/mutants/recipe.hpp"

namespace mazecheck {

std::vector<Family> searched_families();

// These are in symmetric.cpp.
Puzzle draw_orbit(Random& random);
Puzzle draw_palindrome(Random& random);
Puzzle draw_forks(Random& random);
Puzzle draw_crossing(Random& random);
Puzzle draw_lookalikes(Random& random);
Puzzle draw_variant(Random& random);

/// Changes the cube, which stays a best stacking of its layers, until `solver` is wrong on it or
/// the steps are used up. The search for the corpus does this too.
Cube annealed_against(const RecipeSolver& solver, const Cube& start, int steps, Random& random);

}  // namespace mazecheck
