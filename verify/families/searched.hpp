// The families that search with the solver for puzzles of a certain shape. They throw away just the
// puzzles on which the solver is wrong, so they serve for every suspect but the solver itself.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

Puzzle draw_winding(Random& random);
Puzzle draw_near_miss(Random& random);
Puzzle draw_needle(Random& random);
Puzzle draw_decoy(Random& random);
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

}  // namespace mazecheck
