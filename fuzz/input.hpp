// What the bytes of a solver target's input mean.
//
// Each byte opens the cell with that index, modulo 125. So every input is a puzzle, and a shorter
// input is a simpler one. Each of the first 32 bytes also gives one bit, which is set if the byte
// is 125 or more. These bits choose the case's other values: the turns, the order, the corner and
// `pick`. If no bit is set, those values come from the puzzle's hash.
#pragma once

#include <span>
#include <vector>

#include "props/checks/cases.hpp"

namespace mazecheck::fuzz {

inline constexpr int value_bits = 32;

struct Input {
  Puzzle cells{};
  std::uint32_t bits = 0;

  [[nodiscard]] Turns turns() const;
  [[nodiscard]] Order order() const;
  [[nodiscard]] Corner corner() const;
  /// A number below `choices`, such as a cell's.
  [[nodiscard]] std::uint32_t pick(std::size_t choices) const;
  [[nodiscard]] std::size_t simd_target() const;

  /// A case with these turns, order and corner. Any other argument is drawn from the puzzle's hash.
  [[nodiscard]] Case case_for(const Property& property, const Planted& planted) const;
};

Input decode(std::span<const std::uint8_t> bytes);
std::vector<std::uint8_t> encode(const Input& input);

}  // namespace mazecheck::fuzz
