#include "tools/bench/sets.hpp"

#include "base/files.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

/// So many that the processor cannot learn their branches.
Puzzles uniform(int percent_open) {
  Random random(percent_open);
  Puzzles puzzles(20'000);
  for (Puzzle& puzzle : puzzles) puzzle = random_puzzle(random, percent_open);
  return puzzles;
}

Puzzles hard_puzzles() {
  Puzzles puzzles;
  for (const char* name : {"dense-unsolvable", "dense-hard-to-refute", "tangle-54"}) {
    puzzles.push_back(named(named_puzzles(), name, "puzzle").puzzle);
  }
  return puzzles;
}

}  // namespace

std::vector<BenchmarkSet> benchmark_sets() {
  return {{"open_20", std::bind_front(uniform, 20)},
          {"open_30", std::bind_front(uniform, 30)},
          {"open_50", std::bind_front(uniform, 50)},
          {"long", [] { return read_puzzle_file(MAZECHECK_ROOT "/corpus/long.txt"); }},
          {"hard", hard_puzzles},
          {"slowest", [] { return read_puzzle_file(MAZECHECK_ROOT "/corpus/slowest.txt"); }}};
}

}  // namespace mazecheck
