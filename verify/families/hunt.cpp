#include "verify/families/hunt.hpp"

#include <cmath>
#include <mutex>

#include "base/parallel.hpp"
#include "verify/families/annealing.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

using Stop = std::function<bool(const ScoredPuzzle&)>;

// Rerouting a snake keeps it solvable, where flipping cells at random mostly cuts the route.
void anneal_longest(Random& random, const Stop& stop) {
  annealed<Route>(
      straight_snake(random),
      {.steps = 400'000,
       .temperature = 0.65,
       .neighbour = [&](const Route& snake) { return rerouted(snake, random); },
       .score = moves_of,
       .is_allowed = is_best_route,
       .is_done = [&](const Route& snake) { return stop({cube_of(snake), moves_of(snake)}); }},
      random);
}

void anneal_slowest(Random& random, const Stop& stop) {
  const auto scored = [](const Puzzle& puzzle) { return ScoredPuzzle{puzzle, solve(puzzle).work}; };
  // It starts with no cell open. Near a puzzle whose answer is 12, the work is 0 all round.
  annealed<ScoredPuzzle>(
      scored(Puzzle{}),
      {.steps = 20'000,
       .temperature = 0.04,
       .cools = true,
       .neighbour = [&](const ScoredPuzzle& now) { return scored(with_flips(now.puzzle, random)); },
       .score = [](const ScoredPuzzle& now) { return std::log(static_cast<double>(now.score)); },
       .is_done = stop},
      random);
}

}  // namespace

ScoredPuzzle hunt(Goal goal, std::uint64_t seed, int jobs, const Stop& stop) {
  std::mutex mutex;
  ScoredPuzzle best;
  std::atomic<bool> is_over = false;
  const Stop keep_best = [&](const ScoredPuzzle& reached) {
    const std::scoped_lock lock(mutex);
    if (reached.score > best.score) best = reached;
    return is_over = is_over || stop(best);
  };
  const auto anneal = goal == Goal::longest ? anneal_longest : anneal_slowest;
  in_parallel(jobs, jobs, [&](std::size_t job) {
    for (Random random(seed + job); !is_over;) anneal(random, keep_best);
  });
  return best;
}

}  // namespace mazecheck
