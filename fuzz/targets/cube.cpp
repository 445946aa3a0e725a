// The solver against the reference on single cubes: the input's own, and its best stacking's.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  fuzz::require(legal_route_property(), {input.cells});
  // The search of one cube uses no SIMD target.
  fuzz::require(cube_agreement_property(), {with_best_stacking(input.cells), input.corner()}, 0);
  return 0;
}
