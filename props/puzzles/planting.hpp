// Cubes with a known way through, and ways to make that way harder to find. The generators compose
// these, and the fuzz mutator applies them one at a time.
//
// Nothing here calls the solver. So a planted route is not always the best one: the plates may have
// a better stacking by chance, which costs a case but never gives a false alarm.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

using Edit = Cube (*)(Cube, Dice&);

/// Whether some stacking has a route of 12 moves. Such a puzzle hides whatever else is planted in
/// it.
bool has_straight_way(const Puzzle& puzzle);

/// Tries the edit a few times, until it leaves the plates without a straight way.
Cube still_winding(Edit edit, const Cube& cube, Dice& dice);

// Each of these is a bare route.

/// A route of 12 moves. The next two have no straight way in any stacking.
Cube straight_route(Dice& dice);
/// A short route through a random move, so that every move that a snake can make is often needed.
Cube through_one_move(Dice& dice);
/// A route of 14 to about 40 moves.
Cube winding_route(Dice& dice);
/// A route that wanders as long as it can inside one or two layers.
Cube long_detour(Dice& dice);

/// One of corpus/cubes.txt, which holds what chance never gives, such as answers of 60.
Cube extreme_cube(Dice& dice);

// Each of these only opens cells, so the cube keeps its route.

/// Makes some plates copies of each other, turned or mirrored. Every combination occurs.
Cube with_equal_plates(Cube cube, Dice& dice);
/// Makes some plates look the same after a half turn, a quarter turn or a mirroring.
Cube with_symmetric_plates(Cube cube, Dice& dice);
/// One or both of these, and at times with one cell left out, so that the plates only seem alike.
Cube with_alike_plates(Cube cube, Dice& dice);
/// Adds a route that is slightly longer, in another stacking.
Cube with_rival(Cube cube, Dice& dice);
/// Opens corners and lone cells. They let most stackings begin and end, but seldom give a shortcut.
Cube with_room(Cube cube, Dice& dice);
/// Opens a few cells anywhere.
Cube with_noise(Cube cube, Dice& dice);

/// Lays one stretch of the route anew, and leaves the other cells as they are.
Cube with_new_stretch(Cube cube, Dice& dice);

/// Lays a stretch anew, adds a second way beside one, or opens or blocks a cell or two.
Cube with_other_forks(Cube cube, Dice& dice);

}  // namespace mazecheck
