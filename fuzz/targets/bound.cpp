// The two ways in which the solver can be wrong: it misses a planted route, or its own is illegal.
// The input's cells are a cube, which its order and turns scramble.
#include "fuzz/mutator.hpp"
#include "fuzz/solver_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  mazecheck::fuzz::mutate_cells = mazecheck::fuzz::mutated_cube;
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  const Order order = input.order();
  const Turns turns = input.turns();
  Planted planted{turned(reordered(input.cells, order), turns)};
  for (int place = 0; place < side; ++place) {
    planted.stacking[order[place]] = {place, (turn_count - turns[place]) % turn_count};
  }
  fuzz::require(planted_bound_property(), {planted, input.corner()}, input.simd_target());
  fuzz::require(legal_route_property(), {planted.puzzle}, input.simd_target());
  // It makes dozens of calls, so most inputs leave it out.
  if (input.bits % 16 == 0) fuzz::require(forced_route_property(), {planted}, input.simd_target());
  return 0;
}
