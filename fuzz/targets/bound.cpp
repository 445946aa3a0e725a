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
  static const Property& bound = property_named("planted-bound");
  static const Property& legal_route = property_named("legal-route");
  Case given = input.given();
  given.puzzle = turned(reordered(input.cells, given.order), given.turns);
  for (int place = 0; place < side; ++place) {
    given.planted[given.order[place]] = {place, (turn_count - given.turns[place]) % turn_count};
  }
  given.simd_target = input.pick(simd_target_count());
  fuzz::require(bound, given);
  fuzz::require(legal_route, given);
  return 0;
}
