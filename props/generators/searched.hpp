// The families that search with the solver for puzzles of a certain shape. They throw away just the
// puzzles on which the solver is wrong, so they serve for every suspect but the solver itself.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

Puzzle draw_winding(Dice& dice);
Puzzle draw_near_miss(Dice& dice);
Puzzle draw_needle(Dice& dice);
Puzzle draw_decoy(Dice& dice);
Puzzle draw_twins(Dice& dice);
Puzzle draw_loops(Dice& dice);
Puzzle draw_neighbours(Dice& dice);
Puzzle draw_long(Dice& dice);
Puzzle draw_dense(Dice& dice);

Puzzle draw_orbit(Dice& dice);
Puzzle draw_palindrome(Dice& dice);
Puzzle draw_forks(Dice& dice);
Puzzle draw_crossing(Dice& dice);
Puzzle draw_lookalikes(Dice& dice);
Puzzle draw_variant(Dice& dice);

}  // namespace mazecheck
