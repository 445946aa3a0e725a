// The solver on each SIMD target, beside the reference and a baseline, which is `plain_solution`.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>

#include "base/stopwatch.hpp"
#include "props/puzzles/oracle.hpp"
#include "props/puzzles/stackings.hpp"
#include "solver/search/flood.hpp"
#include "tools/bench/sets.hpp"

namespace mazecheck {
namespace {

/// A set, and the baseline's time on each of its first puzzles.
struct Set : BenchmarkSet {
  std::vector<double> baseline_seconds{};
};

double mean(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// Each puzzle's best time of several, which leaves out what the machine did meanwhile.
template <typename Answer>
std::vector<double> seconds_each(std::span<const Puzzle> puzzles, int rounds, Answer answer) {
  std::vector<double> seconds(puzzles.size(), 1e9);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      const Stopwatch stopwatch;
      benchmark::DoNotOptimize(answer(puzzles[index]));
      seconds[index] = std::min(seconds[index], stopwatch.seconds());
    }
  }
  return seconds;
}

void report(benchmark::State& state, const Set& set, const std::vector<double>& seconds) {
  state.counters["mean_us"] = 1e6 * mean(seconds);
  state.counters["worst_us"] = 1e6 * std::ranges::max(seconds);
  if (set.baseline_seconds.empty()) return;
  // A ratio compares the same puzzles.
  const std::size_t shared = std::min(seconds.size(), set.baseline_seconds.size());
  state.counters["speedup"] =
      mean({set.baseline_seconds.data(), shared}) / mean({seconds.data(), shared});
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& measure) {
  const auto once = [measure](benchmark::State& state) {
    while (state.KeepRunning()) measure(state);
  };
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void add_set(const std::shared_ptr<Set>& set) {
  const auto first = [set](std::size_t count) {
    std::vector<Puzzle> puzzles = set->make_puzzles();
    puzzles.resize(std::min(count, puzzles.size()));
    return puzzles;
  };
  add(set->name + "/baseline", [=](benchmark::State& state) {
    const std::vector<Puzzle> puzzles = first(2000);
    for (const Puzzle& puzzle : puzzles) {
      if (plain_solution(puzzle).answer != solve(puzzle).answer) state.SkipWithError("they differ");
    }
    set->baseline_seconds = seconds_each(puzzles, 2, plain_solution);
    report(state, *set, set->baseline_seconds);
  });
  add(set->name + "/reference", [=](benchmark::State& state) {
    report(state, *set, seconds_each(first(20), 1, reference_answer));
  });
  for (const search::Kernel& kernel : search::kernels()) {
    add(set->name + "/" + std::string(kernel.name), [=](benchmark::State& state) {
      const std::vector<Puzzle> puzzles = set->make_puzzles();
      report(state, *set, seconds_each(puzzles, 5, [&](const Puzzle& puzzle) {
               return solve_with(kernel, puzzle).answer;
             }));
      double work = 0;
      for (const Puzzle& puzzle : puzzles) work += static_cast<double>(solve(puzzle).work);
      state.counters["work"] = work / static_cast<double>(puzzles.size());
    });
  }
}

[[maybe_unused]] const bool are_sets_added = [] {
  for (const BenchmarkSet& set : benchmark_sets()) add_set(std::make_shared<Set>(Set{set}));
  return true;
}();

}  // namespace
}  // namespace mazecheck
