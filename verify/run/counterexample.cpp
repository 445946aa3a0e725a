#include "verify/run/counterexample.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/generators/move_list.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/explain/explain.hpp"
#include "verify/run/store.hpp"

namespace mazecheck {
namespace {

Solution best_solution(const Puzzle& puzzle, int answer) {
  Solution solution = plainest_solution(puzzle);
  // The two differ only where the built-in solver is the one at fault.
  return solution.answer == answer ? solution : reference_solution(puzzle);
}

std::string detail_of(const Confirmed& failure) {
  const Outcome& outcome = failure.fault.outcome;
  if (failure.otherwise) {
    return "run again on the same puzzle, it gave " + failure.otherwise->actual;
  }
  if (!outcome.last_line) return failure.fault.detail;
  return fmt::format("Its last line, {}, is {}.", *outcome.last_line,
                     *outcome.last_line == failure.answer
                         ? "the right answer: only the text before it is at fault"
                         : "not the right answer either");
}

}  // namespace

void accuse(const Confirmed& failure, int open_cells_at_first, const VerifyOptions& options,
            Report& report) {
  const Fault& fault = failure.fault;
  report.verdict = failure.otherwise ? Verdict::flaky : failure.verdict();
  Counterexample& found = report.counterexample.emplace(Counterexample{
      .property = options.property.empty() ? std::string(failure.property->name) : options.property,
      .puzzle = fault.puzzle,
      .expected = fault.expected,
      .actual = fault.outcome.actual,
      .detail = detail_of(failure),
      .errors = fault.outcome.errors,
      .open_cells_before_shrinking = open_cells_at_first});
  if (fault.ability != Ability::distance) {
    found.solution = best_solution(fault.puzzle, failure.answer);
    if (failure.answer == no_route) found.why_no_route = why_no_route(fault.puzzle);
  }
  if (failure.other) {
    found.illustration = {.caption = fmt::format("The law's other puzzle, on which it answers {}",
                                                 failure.other->outcome.actual),
                          .plates = failure.other->puzzle};
  }
  if (failure.was_interrupted) {
    report.notes.emplace_back("The run was interrupted before this failure was confirmed.");
  }

  if (options.out.empty()) return;
  try {
    found.file = save_failure(options.out, fault.puzzle, failure.answer);
    if (options.replay_command) {
      found.replay = options.replay_command(found.file, direct_check(fault.ability).name);
    }
  } catch (const std::system_error& error) {
    const std::string note = fmt::format("The failure was not saved: {}.", error.what());
    if (std::ranges::count(report.notes, note) == 0) report.notes.push_back(note);
  }
}

}  // namespace mazecheck
