// Every property that does not ask the reference about a whole puzzle.
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const fuzz::Input input = fuzz::decode({data, size});
  Case given = fuzz::with_best_stacking(input.given());
  // Together these two leave no way to be wrong, so they get every SIMD target.
  fuzz::require(property_named("planted-bound"), given);
  fuzz::require(property_named("legal-route"), given);

  given.simd_target = input.pick(simd_target_count());
  for (const Property& property : properties()) {
    // A property with few cases is a costly one, so most inputs leave it out.
    const bool is_left_out = property.cases < 5000 && input.bits % (16'000 / property.cases) != 0;
    if (property.takes.sparse_puzzle || is_left_out) continue;
    if (!property.takes.cell) {
      fuzz::require(property, property.takes.earlier ? with_earlier_puzzles(given, 256) : given);
      continue;
    }
    for (const bool open : {false, true}) {
      const std::vector<Cell> cells = cells_that_are(open, given.puzzle);
      if (!cells.empty()) given.cell = cells[input.pick(cells.size())];
      fuzz::require(property, given);
    }
  }
  return 0;
}
