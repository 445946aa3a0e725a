// What the targets that take puzzles share. Using it also links in the mutator for their inputs.
#pragma once

#include "fuzz/input.hpp"
#include "fuzz/target.hpp"

namespace mazecheck::fuzz {

/// How the mutator changes an input's cells. A target whose cells are a cube sets it.
extern Puzzle (*mutate_cells)(Puzzle, Random&);

/// Fails unless the built-in solver has this property in this case. Otherwise it rewards the
/// solver's answer and work. Without a `simd_target`, the case runs on each.
void require(const Property& property, const Case& values,
             std::optional<std::size_t> simd_target = std::nullopt);

}  // namespace mazecheck::fuzz
