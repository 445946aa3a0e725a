// `mazecheck solve` on a million puzzles at 30% open, against the solver alone on the same ones.
#include <benchmark/benchmark.h>

#include <mazecheck/solver/text.hpp>

#include "base/stopwatch.hpp"
#include "props/puzzles/edits.hpp"
#include "verify/programs/process.hpp"

namespace mazecheck {
namespace {

void solve_a_stream(benchmark::State& state) {
  Random random(1);
  std::vector<Puzzle> puzzles(1'000'000);
  std::string text;
  for (Puzzle& puzzle : puzzles) text += to_text(puzzle = random_puzzle(random, 30));
  // The input is 250 MB, so that passing within this limit shows that it is streamed.
  const Limits limits{.seconds = 600, .memory_bytes = 8 * megabyte, .output_bytes = 8 * megabyte};

  double alone = 0;
  double streamed = 0;
  while (state.KeepRunning()) {
    const Stopwatch stopwatch;
    for (const Puzzle& puzzle : puzzles) benchmark::DoNotOptimize(solve(puzzle).answer);
    alone += stopwatch.seconds();
    const Finished finished =
        run_process({.words = {MAZECHECK_PROGRAM, "solve"}}, text, limits, [] { return false; });
    if (finished.verdict != Verdict::pass) state.SkipWithError(finished.actual.c_str());
    streamed += finished.seconds;
  }
  state.counters["puzzles_a_second"] =
      static_cast<double>(std::ssize(puzzles) * state.iterations()) / streamed;
  state.counters["share_of_solver_rate"] = alone / streamed;
}
BENCHMARK(solve_a_stream)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace mazecheck
