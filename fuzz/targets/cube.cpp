// The solver against the reference on single cubes.
#include "fuzz/feedback.hpp"
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  Case given = fuzz::with_best_stacking(fuzz::decode({data, size}).given());
  given.simd_target = 0;  // The search of one cube uses none.
  fuzz::require(property_named("cube-agreement"), given);
  fuzz::reward({.answer = cube_distance(stacked(given.puzzle, given.planted)), .route = {}});
  return 0;
}
