#include "verify/bench/sets.hpp"

#include "base/files.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/needles.hpp"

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

}  // namespace

std::vector<BenchmarkSet> benchmark_sets() {
  return {{"open_20", std::bind_front(uniform, 20)},
          {"open_30", std::bind_front(uniform, 30)},
          {"open_50", std::bind_front(uniform, 50)},
          {"long", long_puzzles},
          {"hard", hard_puzzles},
          {"slowest", [] { return read_puzzle_file(MAZECHECK_ROOT "/corpus/slowest.txt"); }}};
}

}  // namespace mazecheck
