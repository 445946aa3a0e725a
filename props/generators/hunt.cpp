#include "props/generators/hunt.hpp"

#include <cmath>
#include <mutex>
#include <thread>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

using Stop = std::function<bool(const Quarry&)>;

bool accepts(double gain, double temperature, Dice& dice) {
  constexpr int resolution = 1 << 30;
  return gain >= 0 || dice.below(resolution) < resolution * std::exp(gain / temperature);
}

// Rerouting a snake keeps it solvable, where flipping cells at random mostly cuts the route.
Quarry anneal_longest(Dice& dice, const Stop& stop) {
  constexpr int steps = 400'000;
  constexpr double temperature = 0.65;
  Route snake = straight_snake(dice);
  Quarry best{cube_of(snake), moves_of(snake)};
  for (int step = 0; step < steps && (step % 1024 != 0 || !stop(best)); ++step) {
    std::optional<Route> next = rerouted(snake, dice);
    if (!next || !accepts(moves_of(*next) - moves_of(snake), temperature, dice)) continue;
    if (!is_best_route(*next)) continue;
    snake = *std::move(next);
    if (moves_of(snake) > best.score) best = {cube_of(snake), moves_of(snake)};
  }
  return best;
}

Quarry anneal_slowest(Dice& dice, const Stop& stop) {
  constexpr int steps = 20'000;
  constexpr double first_temperature = 0.04;  // For the logarithm of the work.
  const auto scored = [](const Puzzle& puzzle) { return Quarry{puzzle, solve(puzzle).work}; };
  Quarry current = scored(Puzzle{});  // Not one with an answer of 12, where all work is 0.
  Quarry best = current;
  for (int step = 0; step < steps && (step % 16 != 0 || !stop(best)); ++step) {
    const Quarry next = scored(with_flips(current.puzzle, dice));
    const double gain =
        std::log(static_cast<double>(next.score) / static_cast<double>(current.score));
    if (accepts(gain, first_temperature * (steps - step) / steps, dice)) current = next;
    if (current.score > best.score) best = current;
  }
  return best;
}

}  // namespace

Quarry anneal(Goal goal, std::uint64_t seed, const Stop& stop) {
  Dice dice(seed);
  return goal == Goal::longest ? anneal_longest(dice, stop) : anneal_slowest(dice, stop);
}

Quarry hunt(Goal goal, std::uint64_t seed, int jobs, const Stop& stop) {
  std::mutex mutex;
  Quarry best;
  const auto offer = [&](const Quarry& found) {
    const std::scoped_lock lock(mutex);
    if (found.score > best.score) best = found;
    return best;
  };
  {
    Dice seeds(seed);
    std::vector<std::jthread> threads;
    threads.reserve(jobs);
    for (int job = 0; job < jobs; ++job) {
      threads.emplace_back([&, dice = Dice(seeds.next())](const std::stop_token& token) mutable {
        do {
          offer(anneal(goal, dice.next(), [&](const Quarry& found) {
            offer(found);
            return token.stop_requested();
          }));
        } while (!token.stop_requested());
      });
    }
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    } while (!stop(offer({})));
  }
  return best;
}

}  // namespace mazecheck
