// Every property that does not ask the reference about a whole puzzle.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  const Planted planted = with_best_stacking(input.cells);
  for (const Property* property : properties()) {
    // A property with few cases is a costly one, so most inputs leave it out.
    const bool is_left_out = property->cases < 5000 && input.bits % (16'000 / property->cases) != 0;
    if (takes<SparsePuzzle>(*property) || is_left_out) continue;
    Case values = input.case_for(*property, planted);
    // Together these two leave no way to be wrong, so they get every SIMD target.
    if (property == &planted_bound_property() || property == &legal_route_property()) {
      fuzz::require(*property, values);
    } else if (Cell* cell = argument_in<Cell>(values)) {
      for (const bool open : {false, true}) {
        const std::vector<Cell> cells = cells_that_are(open, planted.puzzle);
        if (!cells.empty()) *cell = cells[input.pick(cells.size())];
        fuzz::require(*property, values, input.simd_target());
      }
    } else {
      fuzz::require(*property, values, input.simd_target());
    }
  }
  return 0;
}
