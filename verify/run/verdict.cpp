#include "verify/run/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

#include "props/puzzles/corpus.hpp"

namespace mazecheck {
namespace {

void state_strength(const Checker& checker, const Plan& plan, const Tally& tally, Report& report) {
  if (!plan.compares_answers()) {
    report.mistakes_exposed = 0;
    report.notes.push_back(fmt::format(
        "No answer was checked, only {}. Many wrong solvers obey it.", checker.options.property));
    return;
  }
  if (checker.suspect.check_against_reference && plan.is_drawn_with_the_solver()) {
    report.notes.emplace_back(
        "This family picks its puzzles with the built-in solver, so it can hide that solver's "
        "faults.");
  }
  int known = 0;
  for (const CorpusEntry& entry : corpus()) known += entry.exposes;
  report.mistakes_exposed = static_cast<double>(tally.mistakes_exposed()) / known;
  report.notes.push_back(fmt::format("The corpus puzzles among these cases expose {} mutants.",
                                     tally.mistakes_exposed()));
}

}  // namespace

void conclude_without_fault(const Checker& checker, const Plan& plan, const Tally& tally,
                            double seconds, Report& report) {
  const std::int64_t cases = tally.cases();
  if (cases >= plan.allowed_cases()) {
    if (cases < plan.needed_cases()) {
      report.notes.push_back(fmt::format(
          "So few cases miss many faults; raise --cases to {} or more.", plan.needed_cases()));
    }
  } else if (checker.options.interrupted()) {
    return;
  } else if (cases >= plan.needed_cases()) {
    report.notes.push_back(
        fmt::format("Time ran out after {} of {} cases; raise --time to try them all.", cases,
                    plan.allowed_cases()));
  } else {
    // The dense puzzles come last and take longest, so the estimate is doubled.
    const std::int64_t needed = std::min(plan.needed_cases(), plan.allowed_cases());
    const double each = seconds / static_cast<double>(std::max<std::int64_t>(cases, 1));
    report.notes.push_back(fmt::format(
        "Time ran out after {} cases, and a verdict needs {}; raise --time to about {}, or leave "
        "it out.",
        cases, needed, std::ceil(2 * each * static_cast<double>(needed))));
    return;
  }
  report.verdict = Verdict::pass;
  state_strength(checker, plan, tally, report);
}

}  // namespace mazecheck
