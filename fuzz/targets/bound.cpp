// The two ways in which the solver can be wrong: it misses a planted route, or its own is illegal.
// The input's cells are a cube, and its variation is the corner and the scrambling.
#include "fuzz/mutator.hpp"
#include "fuzz/solver_checks.hpp"
#include "props/puzzles/oracle.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  mazecheck::fuzz::mutate_cells = mazecheck::fuzz::mutated_cube;
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  const auto [turns, order, corner, pick] = input.variation();
  const Puzzle puzzle = turned(reordered(input.cells, order), turns);

  const Solution solution = fuzz::solve_on_one_target(puzzle, pick);
  const int planted = reference_distance(turned_to(corner, input.cells), corner);
  if (rank_of(solution.answer) > rank_of(planted)) {
    fuzz::fail_on(
        puzzle, "planted-bound",
        "planted: " + std::to_string(planted) + ", solver: " + std::to_string(solution.answer));
  }
  if (const auto fault = route_problem(puzzle, solution)) {
    fuzz::fail_on(puzzle, "legal-route", *fault);
  }
  return 0;
}
