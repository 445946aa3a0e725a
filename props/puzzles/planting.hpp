// Cubes with a known way through, and ways to make that way harder to find. The generators compose
// these, and the fuzz mutator applies them one at a time.
//
// Nothing here calls the solver. A planted route is not always the best one, since the plates may
// have a better stacking by chance. That makes the case weaker, but never gives a false alarm.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

using Edit = Cube (*)(Cube, Random&);

/// Whether some stacking has a straight way: a route of 12 moves, the fewest possible. The answer
/// is then 12, whatever else is planted in the puzzle.
bool has_straight_way(const Puzzle& puzzle);

/// Tries the edit a few times, until it leaves the plates without a straight way.
Cube edited_without_straight_way(Edit edit, const Cube& cube, Random& random);

// Each of the next four gives a cube in which only the cells of one route are open.

/// A route of 12 moves. The next two have no straight way in any stacking.
Cube straight_route(Random& random);
/// A short route through a random move, so that every move that a snake can make is often needed.
Cube through_one_move(Random& random);
/// A route of 14 to about 40 moves.
Cube winding_route(Random& random);
/// A route that wanders as long as it can inside one or two layers.
Cube long_detour(Random& random);

/// A cube from corpus/cubes.txt. That file holds cubes too rare to draw, such as with answer 60.
Cube extreme_cube(Random& random);

/// A cube from corpus/haystacks.txt, whose best stacking hides among many that look promising. A
/// few cells off its route are blocked. That keeps the best stacking, but gives the solver new
/// cubes and so new hashes.
Cube haystack_cube(Random& random);

// Each of the next three only opens cells, so the cube keeps its route.

/// Makes some plates symmetric, or copies of each other, or both.
Cube with_alike_plates(Cube cube, Random& random);
/// Opens corners, and cells with no open neighbour in their plate. Most stackings then have an open
/// entrance and exit, but there is seldom a shortcut.
Cube with_lone_cells(Cube cube, Random& random);
/// Opens a few cells anywhere.
Cube with_noise(Cube cube, Random& random);

/// Lays one stretch of the route anew, and leaves the other cells as they are.
Cube with_new_stretch(Cube cube, Random& random);

/// Lays a stretch anew, adds a second way beside a stretch, or changes one to three cells.
Cube with_other_forks(Cube cube, Random& random);

}  // namespace mazecheck
