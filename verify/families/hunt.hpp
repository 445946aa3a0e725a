// Searches for extreme puzzles by simulated annealing.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

enum class Goal : std::uint8_t {
  longest,  // The score is the answer.
  slowest,  // The score is the solver's counted work.
};

struct ScoredPuzzle {
  Puzzle puzzle;
  std::int64_t score = -1;
};

/// Anneals again and again on `jobs` threads. After each step, one thread at a time shows `stop`
/// the best so far.
ScoredPuzzle hunt(Goal goal, std::uint64_t seed, int jobs,
                  const std::function<bool(const ScoredPuzzle& best)>& stop);

}  // namespace mazecheck
