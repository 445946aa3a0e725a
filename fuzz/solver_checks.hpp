// What the targets that take puzzles share. Using it also links in the mutator for their inputs.
#pragma once

#include "fuzz/input.hpp"
#include "fuzz/target.hpp"
#include "props/checks/property_table.hpp"

namespace mazecheck::fuzz {

/// How the mutator changes an input's cells. A target whose cells are a cube sets it.
extern Puzzle (*mutate_cells)(Puzzle, Random&);

/// Solves on every SIMD target, fails if they differ, and rewards the answer and the work.
Solution solve_and_reward(const Puzzle& puzzle);

/// The same on just one SIMD target, which `pick` chooses as a fraction of 2^32.
Solution solve_on_one_target(const Puzzle& puzzle, std::uint32_t pick);

/// Fails unless the built-in solver has this property in this case.
void require(const Property& property, const Case& given);
void require(std::string_view property, const Case& given);

[[noreturn]] void fail_on(const Puzzle& puzzle, std::string_view claim,
                          const std::string& evidence);

}  // namespace mazecheck::fuzz
