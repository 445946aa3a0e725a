// All the families: the planted ones of props/, and those that search with the solver.
#pragma once

#include "props/generators/families.hpp"

namespace mazecheck {

/// The cheap ones come first.
std::span<const Family> families();

/// Whose turn it is. The cheap families go round once before the others join in.
const Family& family_in_turn(std::int64_t index);

}  // namespace mazecheck
