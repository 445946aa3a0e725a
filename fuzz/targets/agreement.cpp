// The properties that ask the reference about whole puzzles.
#include "fuzz/solver_checks.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

/// Under sanitizers a dense puzzle takes the reference many seconds, so cells off the best route
/// are blocked until few are open. The other targets take dense puzzles as they are.
Puzzle thinned(Puzzle puzzle) {
  constexpr int max_open = 45;
  Random random(hash_of(puzzle));
  const Puzzle route = route_only(plain_solution(puzzle));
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
  const Planted sparse{thinned(input.cells)};
  for (const Property* property : properties()) {
    if (takes<SparsePuzzle>(*property)) fuzz::require(*property, input.case_for(*property, sparse));
  }
  return 0;
}
