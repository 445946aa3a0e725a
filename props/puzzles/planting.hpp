// Cubes with a known way through, and ways to make that way harder to find. The generators compose
// these, and the fuzz mutator applies them one at a time.
//
// Nothing here calls the solver. So a planted route is not always the best one: the plates may have
// a better stacking by chance, which costs a case but never gives a false alarm.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

using Edit = Cube (*)(Cube, Random&);

/// Whether some stacking has a route of 12 moves. Such a puzzle hides whatever else is planted in
/// it.
bool has_straight_way(const Puzzle& puzzle);

/// Tries the edit a few times, until it leaves the plates without a straight way.
Cube still_winding(Edit edit, const Cube& cube, Random& random);

/// Opens the cell, unless that would give a straight way, and then turns and reorders the plates.
Puzzle opened_and_scrambled(const Puzzle& puzzle, Cell cell);

// Each of these is a bare route.

/// A route of 12 moves. The next two have no straight way in any stacking.
Cube straight_route(Random& random);
/// A short route through a random move, so that every move that a snake can make is often needed.
Cube through_one_move(Random& random);
/// A route of 14 to about 40 moves.
Cube winding_route(Random& random);
/// A route that wanders as long as it can inside one or two layers.
Cube long_detour(Random& random);

/// One of corpus/cubes.txt, which holds what chance never gives, such as answers of 60.
Cube extreme_cube(Random& random);

/// One of corpus/haystacks.txt, with a few cells off its route blocked. That keeps its one best
/// stacking, but gives the solver new cubes and so new hashes.
Cube haystack_cube(Random& random);

// Each of these only opens cells, so the cube keeps its route.

/// Makes some plates copies of each other, turned or mirrored. Every combination occurs.
Cube with_equal_plates(Cube cube, Random& random);
/// Makes some plates, or all five, look the same after a half turn, a quarter turn or a mirroring.
Cube with_symmetric_plates(Cube cube, Random& random);
/// One or both of these, and at times with one cell left out, so that the plates only seem alike.
Cube with_alike_plates(Cube cube, Random& random);
/// Adds a route that is slightly longer, in another stacking.
Cube with_rival(Cube cube, Random& random);
/// Opens corners and lone cells. They let most stackings begin and end, but seldom give a shortcut.
Cube with_lone_cells(Cube cube, Random& random);
/// Opens a few cells anywhere.
Cube with_noise(Cube cube, Random& random);

/// Lays one stretch of the route anew, and leaves the other cells as they are.
Cube with_new_stretch(Cube cube, Random& random);

/// Lays a stretch anew, adds a second way beside one, or opens or blocks a cell or two.
Cube with_other_forks(Cube cube, Random& random);

}  // namespace mazecheck
