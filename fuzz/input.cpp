#include "fuzz/input.hpp"

#include "solver/search/flood.hpp"

namespace mazecheck::fuzz {

// `bits` holds, from its low end: 2 bits for each plate's turns, 7 for the order, 3 for the corner
// and 12 for `pick`. If it is 0, all four come from the hash of the cells. Changing any of this
// changes what stored inputs mean.

Turns Input::turns() const {
  if (Random random(hash_of(cells)); bits == 0) return random_turns(random);
  Turns turns{};
  for (int plate = 0; plate < side; ++plate) turns[plate] = static_cast<int>(bits >> 2 * plate & 3);
  return turns;
}

Order Input::order() const {
  if (Random random(hash_of(cells)); bits == 0) return random_order(random);
  return all_orders()[(bits >> 10 & 127) % all_orders().size()];
}

Corner Input::corner() const {
  return {cube_corners[(bits == 0 ? Random(hash_of(cells)).next() : bits >> 17) & 7]};
}

std::uint32_t Input::pick(std::size_t choices) const {
  const std::uint64_t fraction = bits == 0 ? Random(hash_of(cells)).next() >> 32 : bits >> 20 << 20;
  return fraction * choices >> 32;
}

Case Input::case_for(const Property& property, const Planted& planted) const {
  constexpr int most_earlier = 300;
  Case values =
      case_around(property, planted, hash_of(planted.puzzle) + simd_target(), most_earlier);
  if (auto* drawn = argument_in<Turns>(values)) *drawn = turns();
  if (auto* drawn = argument_in<Order>(values)) *drawn = order();
  if (auto* drawn = argument_in<Corner>(values)) *drawn = corner();
  return values;
}

std::size_t Input::simd_target() const { return pick(search::kernels().size()); }

Input decode(std::span<const std::uint8_t> bytes) {
  Input input;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    input.cells.set_open(Cell::at(bytes[at] % cube_cells), true);
    if (at < value_bits && bytes[at] >= cube_cells) input.bits |= std::uint32_t{1} << at;
  }
  return input;
}

std::vector<std::uint8_t> encode(const Input& input) {
  std::vector<Cell> cells = cells_that_are(true, input.cells);
  // libFuzzer would take an empty input for a failure to mutate, so one cell is opened.
  if (cells.empty()) cells.push_back(entrance_cell);
  // The bytes that carry the bits all name the first open cell. So a minimiser can drop the byte of
  // any other cell without moving them.
  std::vector<std::uint8_t> bytes;
  bytes.reserve(value_bits + cells.size());
  for (std::uint32_t bits = input.bits; bits != 0; bits >>= 1) {
    bytes.push_back(cells[0].index() + (bits & 1) * cube_cells);
  }
  for (const Cell cell : cells) bytes.push_back(cell.index());
  return bytes;
}

}  // namespace mazecheck::fuzz
