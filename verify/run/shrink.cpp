#include "verify/run/shrink.hpp"

#include <set>

#include "base/stopwatch.hpp"
#include "props/generators/shrink.hpp"
#include "props/puzzles/edits.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {
namespace {

bool is_wrong_answer(const Fault& fault) {
  return fault.outcome.verdict == Verdict::wrong_answer && fault.ability == Ability::answer;
}

/// Too good an answer and too poor a one come from different bugs.
auto kind_of(const Fault& fault) {
  return std::tuple(fault.ability, fault.outcome.verdict, fault.is_too_poor());
}

}  // namespace

Shrunk shrink(const Checker& checker, const Failure& first) {
  const VerifyOptions& options = checker.options;
  const Stopwatch stopwatch;
  const Cancelled out_of_time = [&] {
    return stopwatch.seconds() >= options.shrink_seconds || options.interrupted();
  };
  Shrunk least{first};
  const auto out_of_budget = [&] { return least.runs >= options.shrink_runs || out_of_time(); };
  const bool is_plain_answer =
      first.property->law == nullptr && !checker.suspect.check_against_reference;

  // What shrinks is the planted cube. The case scrambles it as before, and keeps its variation.
  std::set<Cube> asked;
  const auto still_fails = [&](const Cube& cube) {
    // No answer is poorer than -1, so most cuts of a route need no run of the suspect.
    if (is_plain_answer && first.fault.is_too_poor() && checker.solver(cube) == no_route) {
      return false;
    }
    // A cube that failed before was taken, and every later candidate is simpler than it.
    if (!asked.insert(cube).second) return false;
    options.on_progress("shrinking", ++least.runs);
    Case given = first.given;
    given.puzzle = unstacked(cube, given.planted);
    std::optional<Failure> failure = checker.check(*first.property, given, out_of_time).failure;
    if (!failure || kind_of(failure->fault) != kind_of(first.fault)) return false;
    least.failure = *std::move(failure);
    return true;
  };

  // Guessing takes up to a second, which only pays with a slow suspect and a sparse puzzle.
  Cube start = first.given.cube();
  if (is_plain_answer && is_wrong_answer(first.fault) && first.fault.outcome.seconds > 0.1 &&
      start.open_cells() <= cube_cells / 2) {
    const int answer = first.fault.outcome.answer;
    for (const Puzzle& guess : smaller_guesses(start, answer)) {
      if (guess.open_cells() >= start.open_cells() || out_of_budget() || !still_fails(guess)) {
        continue;
      }
      start = guess;
      break;
    }
  }
  shrink(start, still_fails, out_of_budget);
  least.was_cut_short = out_of_budget();
  return least;
}

}  // namespace mazecheck
