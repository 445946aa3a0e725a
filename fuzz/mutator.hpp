// Mutations that mostly leave a puzzle with a route, which flipping a cell tends to cut. None of
// these functions calls the solver.
#pragma once

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck::fuzz {

/// Changes a cube as it lies, most often keeping its route: makes plates equal or symmetric, adds
/// lone cells, lays a stretch anew, or plants a new route.
Cube mutated_cube(Cube cube, Random& random);

/// Does that to the puzzle's best cube; or flips cells; or turns, mirrors, swaps, copies or redraws
/// plates.
Puzzle mutated(Puzzle puzzle, Random& random);

/// Takes each plate from one parent or the other.
Puzzle crossed(Puzzle first, const Puzzle& second, Random& random);

}  // namespace mazecheck::fuzz
