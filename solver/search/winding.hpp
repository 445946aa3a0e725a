// The search for puzzles that have no straight route.
#pragma once

#include <mazecheck/solver/solve.hpp>

#include "solver/search/flood.hpp"
#include "solver/search/pieces.hpp"

namespace mazecheck::search {

/// Sets the answer, the stacking and the work. The puzzle's answer must not be 12.
Solution find_winding_stacking(const Pieces& pieces, Flood flood);

}  // namespace mazecheck::search
