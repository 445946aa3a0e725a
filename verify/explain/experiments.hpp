// Runs of the suspect on puzzles of the explanation's choosing, within a budget.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "base/stopwatch.hpp"
#include "props/checks/crash_note.hpp"

namespace mazecheck {

class Experiments {
 public:
  Experiments(const Suspect& suspect, const VerifyOptions& options, int runs)
      : suspect_(suspect), options_(options), runs_left_(runs) {}

  [[nodiscard]] bool is_out_of_time() const {
    return stopwatch_.seconds() >= options_.explain_seconds || options_.interrupted();
  }
  [[nodiscard]] bool can_go_on() const { return runs_left_ > 0 && !is_out_of_time(); }
  void allow_more(int runs) { runs_left_ += runs; }

  /// The outcome is `inconclusive` once the budget is spent.
  Outcome run(const Puzzle& puzzle) {
    if (!can_go_on()) return {.verdict = Verdict::inconclusive};
    --runs_left_;
    options_.on_progress("looking for the cause", ++runs_made_);
    const CrashNote note(options_.seed, puzzle);
    return suspect_.run(puzzle, [this] { return is_out_of_time(); });
  }

  /// Nothing if it gave no answer, so that no conclusion can be drawn.
  std::optional<int> answer(const Puzzle& puzzle) {
    const Outcome outcome = run(puzzle);
    return outcome.verdict == Verdict::pass ? std::optional(outcome.answer) : std::nullopt;
  }

  std::optional<bool> is_right(const Puzzle& puzzle) {
    const std::optional<int> given = answer(puzzle);
    return given ? std::optional(*given == solve(puzzle).answer) : std::nullopt;
  }

 private:
  const Suspect& suspect_;
  const VerifyOptions& options_;
  Stopwatch stopwatch_;
  int runs_left_;
  int runs_made_ = 0;
};

}  // namespace mazecheck
