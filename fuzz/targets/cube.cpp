// The solver against the reference on single cubes.
#include "fuzz/puzzles.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const Puzzle puzzle = fuzz::decode(data, size);
  fuzz::solve_and_reward(puzzle);
  fuzz::require_properties(Cost::reference_cubes, puzzle);
  return 0;
}
