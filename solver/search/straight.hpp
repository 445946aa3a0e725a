// The exact test for an answer of 12: a route that only ever moves up, south or east.
#pragma once

#include <mazecheck/solver/solve.hpp>

#include "solver/search/pieces.hpp"

namespace mazecheck::search {

/// Sets the answer, the stacking and the work. The answer is 12 or `no_route`.
Solution find_straight_stacking(const Pieces& pieces);

}  // namespace mazecheck::search
