// The solver against its own route and every law that needs no reference search.
#include "fuzz/puzzles.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const Puzzle puzzle = fuzz::decode(data, size);
  fuzz::solve_and_reward(puzzle);
  fuzz::require_properties(Cost::none, puzzle);
  return 0;
}
