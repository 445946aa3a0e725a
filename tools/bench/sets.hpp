// The puzzles on which the solver is timed, by ./dev bench and by ./dev check.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>
#include <string>

namespace mazecheck {

struct BenchmarkSet {
  std::string name;
  std::function<std::vector<Puzzle>()> make_puzzles;
};

std::vector<BenchmarkSet> benchmark_sets();

}  // namespace mazecheck
