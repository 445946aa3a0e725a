// The solver on each SIMD target, beside the baseline and the reference, one set of puzzles at a
// time. It lies here and not in solver/ because the sets come from the families.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"
#include "solver/search/flood.hpp"
#include "verify/bench/baseline.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

struct Set {
  std::string name;
  Puzzles puzzles;
  /// The baseline's time on each of the first puzzles.
  std::vector<double> baseline_seconds{};
};

/// So many that the processor cannot learn their branches.
Puzzles uniform(int percent_open) {
  Random random(percent_open);
  Puzzles puzzles(20'000);
  for (Puzzle& puzzle : puzzles) puzzle = random_puzzle(random, percent_open);
  return puzzles;
}

/// Answers from 16 to 52, with dead ends, which make the search much harder than the bare route.
Puzzles long_puzzles() {
  Random random(1);
  Puzzles puzzles;
  for (int index = 0; index < 10 * 19; ++index) {
    const int moves = 16 + 2 * (index % 19);
    Route snake;
    while (moves_of(snake) != moves) snake = grown(straight_snake(random), moves, 5000, random);
    puzzles.push_back(scrambled(padded(cube_of(snake), 60, random), random));
  }
  return puzzles;
}

Puzzles hard_puzzles() {
  Puzzles puzzles;
  for (const char* name : {"dense-unsolvable", "dense-hard-to-refute", "tangle-54"}) {
    puzzles.push_back(named(named_puzzles(), name, "puzzle").puzzle);
  }
  return puzzles;
}

double mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / static_cast<double>(values.size());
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
  const auto shared =
      static_cast<std::ptrdiff_t>(std::min(seconds.size(), set.baseline_seconds.size()));
  state.counters["speedup"] =
      mean({set.baseline_seconds.begin(), set.baseline_seconds.begin() + shared}) /
      mean({seconds.begin(), seconds.begin() + shared});
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& measure) {
  const auto once = [measure](benchmark::State& state) {
    while (state.KeepRunning()) measure(state);
  };
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void add_set(const std::string& name, Puzzles puzzles) {
  const auto set = std::make_shared<Set>(Set{name, std::move(puzzles)});
  const auto first = [set](std::size_t count) {
    return std::span(set->puzzles).first(std::min(count, set->puzzles.size()));
  };
  add(name + "/baseline", [=](benchmark::State& state) {
    set->baseline_seconds = seconds_each(first(400), 2, [&](const Puzzle& puzzle) {
      if (baseline_answer(puzzle) != solve(puzzle).answer) {
        state.SkipWithError("the answers differ");
      }
      return 0;
    });
    report(state, *set, set->baseline_seconds);
  });
  add(name + "/reference", [=](benchmark::State& state) {
    report(state, *set, seconds_each(first(20), 1, reference_answer));
  });
  for (const search::Kernel& kernel : search::kernels()) {
    add(name + "/" + std::string(kernel.name), [=](benchmark::State& state) {
      report(state, *set, seconds_each(set->puzzles, 5, [&](const Puzzle& puzzle) {
               return solve_with(kernel, puzzle).answer;
             }));
      double work = 0;
      for (const Puzzle& puzzle : set->puzzles) work += static_cast<double>(solve(puzzle).work);
      state.counters["work"] = work / static_cast<double>(set->puzzles.size());
    });
  }
}

}  // namespace
}  // namespace mazecheck

int main(int argc, char** argv) {
  using namespace mazecheck;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const int percent : {20, 30, 50}) {
    add_set("open_" + std::to_string(percent), uniform(percent));
  }
  add_set("long", long_puzzles());
  add_set("hard", hard_puzzles());
  add_set("slowest", read_puzzle_file(MAZECHECK_ROOT "/corpus/slowest.txt"));
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
