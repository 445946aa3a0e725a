#include "verify/families/hunt.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>

#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

using Stop = std::function<bool(const ScoredPuzzle&)>;

bool accepts(double gain, double temperature, Random& random) {
  return gain >= 0 || random.chance(std::exp(gain / temperature));
}

// Rerouting a snake keeps it solvable, where flipping cells at random mostly cuts the route.
ScoredPuzzle anneal_longest(Random& random, const Stop& stop) {
  constexpr int steps = 400'000;
  constexpr double temperature = 0.65;
  Route snake = straight_snake(random);
  ScoredPuzzle best{cube_of(snake), moves_of(snake)};
  for (int step = 0; step < steps && (step % 1024 != 0 || !stop(best)); ++step) {
    std::optional<Route> next = rerouted(snake, random);
    if (!next || !accepts(moves_of(*next) - moves_of(snake), temperature, random)) continue;
    if (!is_best_route(*next)) continue;
    snake = *std::move(next);
    if (moves_of(snake) > best.score) best = {cube_of(snake), moves_of(snake)};
  }
  return best;
}

ScoredPuzzle anneal_slowest(Random& random, const Stop& stop) {
  constexpr int steps = 20'000;
  constexpr double first_temperature = 0.04;  // For the logarithm of the work.
  const auto scored = [](const Puzzle& puzzle) { return ScoredPuzzle{puzzle, solve(puzzle).work}; };
  ScoredPuzzle current = scored(Puzzle{});  // Not one with an answer of 12, where all work is 0.
  ScoredPuzzle best = current;
  for (int step = 0; step < steps && (step % 16 != 0 || !stop(best)); ++step) {
    const ScoredPuzzle next = scored(with_flips(current.puzzle, random));
    const double gain =
        std::log(static_cast<double>(next.score) / static_cast<double>(current.score));
    if (accepts(gain, first_temperature * (steps - step) / steps, random)) current = next;
    if (current.score > best.score) best = current;
  }
  return best;
}

}  // namespace

ScoredPuzzle anneal(Goal goal, std::uint64_t seed, const Stop& stop) {
  Random random(seed);
  return goal == Goal::longest ? anneal_longest(random, stop) : anneal_slowest(random, stop);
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
    do {
      offer(anneal(goal, random.next(), [&](const ScoredPuzzle& found) {
        offer(found);
        return is_over.load();
      }));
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
