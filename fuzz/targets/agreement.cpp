// The solver against the reference on whole puzzles.
#include "fuzz/solver_checks.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

/// Under sanitizers a dense puzzle takes the reference many seconds, so cells off the best route
/// are blocked until few are open. The other targets take dense puzzles as they are.
Puzzle thinned(Puzzle puzzle) {
  constexpr int max_open = 45;
  Random random(hash_of(puzzle));
  const Puzzle route = route_only(solve(puzzle));
  std::vector<Cell> cells = cells_that_are(true, puzzle);
  random.shuffle(cells);
  for (const Cell cell : cells) {
    if (puzzle.open_cells() > max_open && !route.is_open(cell)) puzzle.set_open(cell, false);
  }
  return puzzle;
}

}  // namespace
}  // namespace mazecheck

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  const Puzzle puzzle = thinned(input.cells);
  const int actual = fuzz::solve_and_reward(puzzle).answer;
  const int expected = reference_answer_from(puzzle, input.variation().corner);
  if (actual != expected) {
    fuzz::fail_on(puzzle, "agreement",
                  "reference: " + std::to_string(expected) + ", solver: " + std::to_string(actual));
  }
  return 0;
}
