// Runs the search under MemorySanitizer, which reports every use of an uninitialised value. It has
// to see all the code that runs, so this uses neither GoogleTest nor any compiled C++ library.
#include <cstdio>

#include "props/puzzles/random.hpp"
#include "solver/search/flood.hpp"

int main() {
  using namespace mazecheck;
  (void)std::puts("started");  // .ci/until_started.sh looks for any output.
  (void)std::fflush(stdout);
  Random random(1);
  int winding = 0;
  for (int count = 0; count < 10'000; ++count) {
    Puzzle puzzle;
    const int percent_open = random.between(20, 40);
    for (int index = 0; index < cube_cells; ++index) {
      puzzle.set_open(Cell::at(index), random.percent(percent_open));
    }
    // A comparison uses every member of the solution.
    const Solution best = solve(puzzle);
    for (const search::Kernel& kernel : search::kernels()) {
      if (solve_with(kernel, puzzle) != best) return 1;
    }
    if (best.answer != no_route && cube_distance(stacked(puzzle, best.stacking)) != best.answer) {
      return 1;
    }
    winding += best.answer > shortest_possible ? 1 : 0;
  }
  (void)std::printf("%d puzzles had a winding route\n", winding);
  return winding > 0 ? 0 : 1;
}
