// What the bytes of a solver target's input mean.
//
// Each byte opens the cell with that index, modulo 125. So every input is a puzzle, and a shorter
// input is a simpler one. A cell can be named by a byte below 125 or by one above, and that choice,
// in each of the first 32 bytes, is one bit of the variation: the turns, the order and the corner.
// An input with none of those bits set takes its variation from the puzzle's hash.
#pragma once

#include <span>
#include <vector>

#include "props/checks/case.hpp"

namespace mazecheck::fuzz {

inline constexpr int variation_bits = 32;

struct Input {
  Puzzle cells{};
  std::uint32_t bits = 0;

  [[nodiscard]] Variation variation() const;
};

Input decode(std::span<const std::uint8_t> bytes);
std::vector<std::uint8_t> encode(const Input& input);

}  // namespace mazecheck::fuzz
