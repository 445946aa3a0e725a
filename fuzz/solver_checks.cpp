#include "fuzz/solver_checks.hpp"

#include <algorithm>

#include "fuzz/driver.hpp"
#include "fuzz/mutator.hpp"

namespace mazecheck::fuzz {
namespace {

std::size_t store(const Input& input, std::uint8_t* data, std::size_t capacity) {
  const std::vector<std::uint8_t> bytes = encode(input);
  return std::copy_n(bytes.begin(), std::min(bytes.size(), capacity), data) - data;
}

}  // namespace

Puzzle (*mutate_cells)(Puzzle, Random&) = mutated;

void require(const Property& property, const Case& values, std::optional<std::size_t> simd_target) {
  static Driver driver{built_in_solver(), reference_oracle()};
  const auto claim = [&](const Finding& /*finding*/) { return property.name; };
  const CaseResult result = driver.require(property, values, simd_target, claim);
  if (!result.exchanges.empty() && result.exchanges.back().reply.solution) {
    reward(*result.exchanges.back().reply.solution);
  }
}

}  // namespace mazecheck::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Random random(seed);
  Driver::is_fuzzing = true;
  Input input = decode({data, size});
  if (random.percent(85)) input.cells = mutate_cells(input.cells, random);
  if (random.percent(80)) input.bits = static_cast<std::uint32_t>(random.next());
  return store(input, data, capacity);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Random random(seed);
  Input input = decode({first, first_size});
  const Input other = decode({second, second_size});
  // A mix of plates seldom has a route, so most often just the other values cross over.
  if (random.percent(25)) input.cells = crossed(input.cells, other.cells, random);
  input.bits ^= other.bits;
  return store(input, out, capacity);
}
// NOLINTEND(readability-identifier-naming)
