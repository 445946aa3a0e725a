// The solver against the reference on single cubes: the input's own, and its best stacking's.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  Case given = fuzz::with_best_stacking(fuzz::decode({data, size}).given());
  fuzz::require(property_named("legal-route"), given);
  given.simd_target = 0;  // The search of one cube uses none.
  fuzz::require(property_named("cube-agreement"), given);
  return 0;
}
