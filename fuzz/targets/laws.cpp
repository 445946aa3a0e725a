// The solver against its own route and every law.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  fuzz::solve_and_reward(input.cells);
  const Case given = case_of(input.cells, input.variation());
  for (const Property& property : properties()) {
    // These have targets of their own.
    if (property.name == "agreement" || property.name == "cube-agreement" ||
        property.name == "planted-bound") {
      continue;
    }
    // The 48 symmetries cost more than all the other laws together.
    if (property.name == "cube-symmetry" && input.bits % 16 != 0) continue;
    fuzz::require(property, given);
  }
  return 0;
}
