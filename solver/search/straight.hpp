// The exact test for an answer of 12: a route that only ever moves up, south or east.
#pragma once

#include <mazecheck/solver/solve.hpp>
#include <optional>

#include "solver/search/pieces.hpp"

namespace mazecheck::search {

std::optional<Solution> find_straight_route(const Pieces& pieces);

}  // namespace mazecheck::search
