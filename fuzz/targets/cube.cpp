// The solver against the reference on single cubes.
#include "fuzz/puzzles.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const Puzzle puzzle = fuzz::decode(data, size);
  fuzz::solve_and_reward(puzzle);
  for (const Property& property : properties()) {
    if (property.cost == Cost::reference_cubes) fuzz::require(property, puzzle);
  }
  return 0;
}
