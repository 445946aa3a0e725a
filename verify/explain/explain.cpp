#include "verify/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/explain/breaches.hpp"
#include "verify/explain/missed_stacking.hpp"
#include "verify/explain/too_good.hpp"
#include "verify/explain/twin_mutant.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

constexpr int max_runs = 14;

// Matching a mutant takes dozens of runs, so it is left to programs that take less than this.
constexpr double quick_seconds = 0.1;

/// A steady crash or a steady banner has many other causes.
bool may_use_files(const Outcome& outcome) {
  if (outcome.has_read_input) return false;
  // These are how C, Python, Java and Node say that a file is missing.
  const bool misses_a_file = std::ranges::any_of(
      std::array{"No such file", "no such file", "NoSuchFile"},
      [&](const char* words) { return outcome.errors.find(words) != std::string::npos; });
  return outcome.verdict == Verdict::wrong_answer ||
         (outcome.verdict == Verdict::bad_output && outcome.actual.empty()) ||
         (outcome.verdict == Verdict::crash && misses_a_file);
}

bool ignores_input(Experiments& experiments, const Outcome& first) {
  const Verdict as_run = first.verdict == Verdict::wrong_answer ? Verdict::pass : first.verdict;
  // Even a badly wrong solver tells an open cube from a blocked one, or one route from another.
  Random random(1);
  std::array<Puzzle, 4> puzzles{cube_of(all_cells), Puzzle{}};
  if (first.answer == shortest_possible) std::swap(puzzles[0], puzzles[1]);
  puzzles[2] = cube_of(best_snake(random, 12, 12));
  puzzles[3] = cube_of(best_snake(random, 20, 20));
  return std::ranges::all_of(puzzles, [&](const Puzzle& puzzle) {
    const Outcome outcome = experiments.run(puzzle);
    return outcome.verdict == as_run && outcome.actual == first.actual &&
           outcome.errors == first.errors;
  });
}

/// It may have the right route, and only print the wrong number for it.
std::string misprint(Experiments& experiments, const Fault& fault) {
  const int actual = fault.outcome.answer;
  Random random(2);
  const std::array<Route, 2> snakes{best_snake(random, 12, 12), best_snake(random, 16, 16)};
  if (fault.expected == no_route) {
    const auto prints_it_when_cut = [&](const Route& snake) {
      Cube cut = cube_of(snake);
      cut.plates[2] = 0;
      return experiments.answer(cut) == actual;
    };
    const bool is_possible = actual >= shortest_possible && actual < cube_cells;
    if (is_possible || !std::ranges::all_of(snakes, prints_it_when_cut)) return "";
    return fmt::format("It prints {} instead of -1, here and on two other puzzles without a route.",
                       fault.outcome.actual);
  }
  if (actual < 0 || std::abs(actual - fault.expected) > 2) return "";
  const int excess = actual - fault.expected;
  const auto is_off_as_much = [&](const Route& snake) {
    return experiments.answer(cube_of(snake)) == moves_of(snake) + excess;
  };
  if (!std::ranges::all_of(snakes, is_off_as_much)) return "";
  return fmt::format("It counts {} too {}, here and on two other routes.", std::abs(excess),
                     excess > 0 ? "many" : "few");
}

/// The last resort: some change that should not matter does.
Explanation broken_law(Experiments& experiments, const Fault& fault) {
  const auto changes = [&](const Puzzle& variant) {
    return variant != fault.puzzle &&
           experiments.answer(variant).value_or(fault.outcome.answer) != fault.outcome.answer;
  };
  for (const int turns : {1, 2, 3}) {
    if (changes(turned(fault.puzzle, Turns{{turns, turns, turns, turns, turns}}))) {
      return {"Its answer changes when the plates are handed over turned.",
              {},
              {"rotation-invariance"}};
    }
  }
  if (changes(reordered(fault.puzzle, Order{{1, 2, 3, 4, 0}}))) {
    return {"Its answer changes when the plates are handed over in another order.",
            {},
            {"permutation-equivalence"}};
  }
  if (changes(mirrored(fault.puzzle))) {
    return {"Its answer changes when all plates are mirrored.", {}, {"mirror-invariance"}};
  }
  return {};
}

}  // namespace

Explanation explain(const Suspect& suspect, const Fault& fault, const VerifyOptions& options) {
  // The experiments take the built-in solver's word for the right answers.
  if (suspect.check_against_reference) return {};
  Experiments experiments(suspect, options, max_runs);
  const Verdict verdict = fault.outcome.verdict;
  if (may_use_files(fault.outcome) && ignores_input(experiments, fault.outcome)) {
    return {fmt::format(
        "Its {} is the same on four very different puzzles. Does it read a file instead of "
        "standard input{}?",
        verdict == Verdict::wrong_answer ? "answer" : "outcome",
        verdict == Verdict::bad_output ? ", or write to one" : "")};
  }
  if (verdict != Verdict::wrong_answer || !experiments.can_go_on()) return {};
  if (std::string cause = misprint(experiments, fault); !cause.empty()) return {std::move(cause)};

  const bool is_too_good = !fault.is_too_poor();
  // Taking one plate for another can pass for a flip, so that is ruled out first.
  Explanation found = is_too_good ? Explanation{blame_likeness(experiments, fault.puzzle)}
                                  : explain_miss(experiments, fault);
  if (is_too_good && found.cause.empty()) {
    found = explain_breach(experiments, fault);
    if (!found.cause.empty()) return found;
    found = explain_without_a_breach(experiments, fault);
  }
  if (found.cause.empty()) found = broken_law(experiments, fault);
  if (fault.outcome.seconds >= quick_seconds) return found;
  if (const Mutant* twin = twin_mutant(experiments, fault)) {
    found.cause +=
        fmt::format("{}It answers as if it {}.", found.cause.empty() ? "" : " ", twin->description);
  }
  return found;
}

}  // namespace mazecheck
