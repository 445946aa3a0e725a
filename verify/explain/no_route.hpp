#pragma once

#include <mazecheck/solver/puzzle.hpp>
#include <string>

namespace mazecheck {

/// One sentence, for a puzzle whose answer is `no_route`.
std::string why_no_route(const Puzzle& puzzle);

}  // namespace mazecheck
