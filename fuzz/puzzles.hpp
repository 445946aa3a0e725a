// What the targets that take puzzles share. Using it also links in the puzzle mutator.
#pragma once

#include <mazecheck/props/suspect.hpp>

#include "fuzz/target.hpp"
#include "props/checks/properties.hpp"

namespace mazecheck::fuzz {

/// Each byte opens the cell with that index, modulo 125. So every input is a puzzle, and a shorter
/// input is a simpler one.
Puzzle decode(const std::uint8_t* data, std::size_t size);

/// Solves on every SIMD target, fails if they differ, and tells libFuzzer the answer and the work,
/// so that it keeps what is longer or costlier than before.
Solution solve_and_reward(const Puzzle& puzzle);

/// Fails unless the built-in solver has, on this puzzle, every property of this cost.
void require_properties(Cost cost, const Puzzle& puzzle);

[[noreturn]] void fail_on(const Puzzle& puzzle, std::string_view claim,
                          const std::string& evidence);

}  // namespace mazecheck::fuzz
