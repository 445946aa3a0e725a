// Runs of the suspect on puzzles that are chosen to tell one cause from another.
#pragma once

#include "props/puzzles/edits.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

/// Whether this could be a count of moves, rather than a stand-in for "no route".
constexpr bool is_a_count(int answer) { return answer > 0 && answer < cube_cells; }

/// One way in which the suspect may be wrong. A probe is a puzzle that tests it. Guesses with one
/// kind and detail are one cause.
struct Guess {
  Cause::Kind kind;
  std::string detail;
  /// How likely it is, compared with the other guesses.
  double weight;
  /// For each probe, the chance that a program with this mistake answers it wrongly.
  std::vector<double> chances;
};

enum class Error : std::uint8_t { invents_routes, loses_routes };

class Experiments {
 public:
  /// `seconds` is how long one run of the suspect took. A slow suspect gets fewer runs.
  Experiments(const Callee& suspect, const ExplainOptions& options, double seconds);

  [[nodiscard]] bool is_out_of_time() const;
  [[nodiscard]] int runs_left() const { return is_out_of_time() ? 0 : most_runs_ - runs_; }

  /// The reply is `inconclusive` once the runs or the time are used up.
  Reply run(const Puzzle& puzzle);
  /// Nothing if the suspect gave no answer, from which nothing can be concluded.
  std::optional<int> answer(const Puzzle& puzzle) { return run(puzzle).answer; }

  /// Runs the probe that tells most about the guesses, weighs them anew, and repeats. Gives the
  /// cause that is then far likelier than the others and than chance, as finely as it can.
  Cause choose_among(std::vector<Guess> guesses, const std::vector<Puzzle>& probes, Error error);

 private:
  const Callee& suspect_;
  const ExplainOptions& options_;
  int most_runs_;
  int runs_ = 0;
  double seconds_ = 0;
  bool has_timed_out_ = false;
};

/// For too good an answer: which broken rule gives it? In broken_rules.cpp.
Cause find_broken_rule(Experiments& experiments, const Puzzle& puzzle, int wrong_answer);

/// The suspect has missed this route, in plates with no other open cell. What do the routes that it
/// misses have in common? In missed_routes.cpp.
Cause explain_miss(Experiments& experiments, const Solution& missed, bool also_invents_routes);

/// Opens some of the six corners that are neither the entrance nor the exit.
inline Cube with_other_corners(Cube cube, int percent, Random& random) {
  for (int corner = 1; corner < all_axes_reversed; ++corner) {
    if (random.percent(percent)) cube.set_open(under_symmetry(entrance_cell, corner), true);
  }
  return cube;
}

/// For each layer, which plate the stacking lays there, and how it turns that plate.
inline Order order_of(const Stacking& s) {
  return {{s[0].plate, s[1].plate, s[2].plate, s[3].plate, s[4].plate}};
}
inline Turns turns_of(const Stacking& s) {
  return {{s[0].turns, s[1].turns, s[2].turns, s[3].turns, s[4].turns}};
}

}  // namespace mazecheck
