// The solver against the reference on single cubes.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  fuzz::solve_and_reward(input.cells);
  fuzz::require("cube-agreement", case_of(input.cells, input.variation()));
  return 0;
}
