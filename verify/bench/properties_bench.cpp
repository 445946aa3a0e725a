// The rate of the planted bound against that of whole-puzzle agreement, on the same puzzles. Both
// include drawing the case.
#include <benchmark/benchmark.h>

#include "base/stopwatch.hpp"
#include "props/generators/families.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

constexpr int puzzle_count = 300;

template <typename Holds>
double cases_a_second(benchmark::State& state, int rounds, Holds holds) {
  const Stopwatch stopwatch;
  for (int index = 0; index < rounds * puzzle_count; ++index) {
    const Planted given = generate(planted_mix(), 1, index % puzzle_count);
    if (!holds(given, solve(given.puzzle).answer)) state.SkipWithError("a property fails");
  }
  return rounds * puzzle_count / stopwatch.seconds();
}

void bound_against_agreement(benchmark::State& state) {
  while (state.KeepRunning()) {
    const double bound = cases_a_second(state, 100, [](const Planted& given, int answer) {
      return rank_of(answer) <= rank_of(reference_distance(stacked(given.puzzle, given.stacking)));
    });
    const double whole = cases_a_second(state, 1, [](const Planted& given, int answer) {
      return answer == reference_answer(given.puzzle);
    });
    const double one_corner = cases_a_second(state, 1, [](const Planted& given, int answer) {
      return answer == reference_answer_from(given.puzzle, entrance_cell);
    });
    state.counters["bound_a_second"] = bound;
    state.counters["times_agreement"] = bound / whole;
    state.counters["times_agreement_from_one_corner"] = bound / one_corner;
  }
}
BENCHMARK(bound_against_agreement)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace mazecheck
