// Runs of the suspect on puzzles that are chosen to tell one cause from another.
#pragma once

#include "base/stopwatch.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

/// One way in which the suspect may be wrong. Guesses with one kind and detail are one cause.
struct Guess {
  Cause::Kind kind;
  std::string detail;
  /// How likely it is, compared with the other guesses.
  double weight;
  /// For each probe, the chance that a program with this mistake answers it wrongly.
  std::vector<double> chances;
};

class Experiments {
 public:
  /// `seconds` is how long one run of the suspect took. A slow suspect gets fewer runs.
  Experiments(const Suspect& suspect, const VerifyOptions& options, double seconds);

  [[nodiscard]] bool is_out_of_time() const;
  [[nodiscard]] bool can_go_on() const { return runs_ < most_runs_ && !is_out_of_time(); }

  /// The outcome is `inconclusive` once the runs or the time are used up.
  Outcome run(const Puzzle& puzzle);
  /// These two give nothing if the suspect gave no answer, from which nothing can be concluded.
  std::optional<int> answer(const Puzzle& puzzle);
  std::optional<bool> is_right(const Puzzle& puzzle);

  /// Runs the probe that tells most about the guesses, weighs them anew, and repeats. Gives the
  /// cause that is then far likelier than the others and than chance, or else just its kind.
  Cause choose_among(std::vector<Guess> guesses, const std::vector<Puzzle>& probes);

 private:
  const Suspect& suspect_;
  const VerifyOptions& options_;
  Stopwatch stopwatch_;
  int most_runs_;
  int runs_ = 0;
};

/// For too good an answer: which broken rule gives it? In broken_rules.cpp.
Cause find_broken_rule(Experiments& experiments, const Puzzle& puzzle, int wrong_answer);

/// The suspect has missed this route, in plates that need this stacking and have no other open
/// cell. What do the routes that it misses have in common? In missed_routes.cpp.
Cause explain_miss(Experiments& experiments, const Route& route, const Stacking& stacking);

}  // namespace mazecheck
