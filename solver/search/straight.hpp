// The exact test for an answer of 12: a route that only ever moves up, south or east.
#pragma once

#include <mazecheck/solver/puzzle.hpp>
#include <optional>

#include "solver/search/pieces.hpp"

namespace mazecheck::search {

std::optional<Stacking> find_straight_stacking(const Pieces& pieces);

}  // namespace mazecheck::search
