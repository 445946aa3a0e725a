// Simulated annealing, by which the families, the hunt and the corpus search for puzzles.
#pragma once

#include <cmath>
#include <functional>
#include <optional>

#include "props/puzzles/random.hpp"

namespace mazecheck {

template <typename State>
struct Annealing {
  int steps;
  /// A step that loses this much of the score is taken about one time in three.
  double temperature;
  /// Whether the temperature falls evenly to 0.
  bool cools = false;
  /// A random small change, or nothing if this step is to be passed over.
  std::function<std::optional<State>(const State&)> neighbour;
  /// Higher is better.
  std::function<double(const State&)> score;
  /// This may be costly, since it is only asked about a step that would otherwise be taken.
  std::function<bool(const State&)> is_allowed = [](const State&) { return true; };
  /// Asked about the first state, and after each step that is taken.
  std::function<bool(const State&)> is_done;
};

/// Gives the last state, which need not be the best.
template <typename State>
State annealed(State state, const Annealing<State>& annealing, Random& random) {
  if (annealing.is_done(state)) return state;
  double score = annealing.score(state);
  for (int step = 0; step < annealing.steps; ++step) {
    std::optional<State> next = annealing.neighbour(state);
    if (!next) continue;
    const double next_score = annealing.score(*next);
    const double cooled = annealing.cools ? static_cast<double>(step) / annealing.steps : 0;
    const double temperature = annealing.temperature * (1 - cooled);
    if (!random.chance(std::exp((next_score - score) / temperature))) continue;
    if (!annealing.is_allowed(*next)) continue;
    state = *std::move(next);
    score = next_score;
    if (annealing.is_done(state)) break;
  }
  return state;
}

}  // namespace mazecheck
