#include "verify/families/hunt.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>
#include <utility>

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

ScoredPuzzle anneal(Goal goal, std::uint64_t seed, const Stop& stop) {
  Random random(seed);
  ScoredPuzzle best;
  const auto keep_best = [&](const ScoredPuzzle& reached) {
    if (reached.score > best.score) best = reached;
    return stop(best);
  };
  goal == Goal::longest ? anneal_longest(random, keep_best) : anneal_slowest(random, keep_best);
  return best;
}

ScoredPuzzle hunt(Goal goal, std::uint64_t seed, int jobs, const Stop& stop) {
  std::mutex mutex;
  ScoredPuzzle best;
  const auto offer = [&](const ScoredPuzzle& found) {
    const std::scoped_lock lock(mutex);
    if (found.score > best.score) best = found;
    return best;
  };
  std::atomic<bool> is_over = false;  // One flag, so that all threads stop at once.
  const auto anneal_until_over = [&](Random random) {
    std::int64_t offered = -1;
    const auto report = [&](const ScoredPuzzle& found) {
      if (std::exchange(offered, found.score) != found.score) offer(found);
      return is_over.load();
    };
    do {
      anneal(goal, random.next(), report);
    } while (!is_over);
  };
  {
    Random seeds(seed);
    std::vector<std::jthread> threads;
    try {
      while (std::ssize(threads) < jobs) {
        threads.emplace_back(anneal_until_over, Random(seeds.next()));
      }
      do {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      } while (!stop(offer({})));
    } catch (...) {
      is_over = true;
      throw;
    }
    is_over = true;
  }
  return best;
}

}  // namespace mazecheck
