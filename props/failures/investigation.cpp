#include "props/failures/investigation.hpp"

#include <fmt/format.h>

#include <set>

#include "base/errors.hpp"
#include "base/stopwatch.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

// With one rerun, a program that picks between two answers at random would look consistent half the
// time. So it is run again for as long as that is cheap.
constexpr int most_reruns = 10;
constexpr double rerun_seconds = 0.5;

/// Whether the case made calls before the wrong one, or beside it, on purpose.
bool has_other_calls(const Failure& failure) {
  return failure.wrong && (failure.wrong->call.is_concurrent ||
                           takes<Sequence>(*failure.property) || takes<Cells>(*failure.property));
}

/// The time for making a failure small. An outside program is charged only its own time. The cause
/// that `verify` reports depends on how far the failure is shrunk, and a busy machine must not
/// change that.
class Deadline {
 public:
  Deadline(const Callee& callee, const InvestigationOptions& options)
      : is_by_the_clock_(callee.is_in_this_process()), options_(options) {}

  void charge(const std::vector<Exchange>& exchanges) {
    for (const Exchange& made : exchanges) charged_ += made.reply.seconds;
  }
  bool operator()() const {
    return (is_by_the_clock_ ? stopwatch_.seconds() : charged_) >= options_.shrink_seconds ||
           options_.interrupted();
  }

 private:
  bool is_by_the_clock_;
  const InvestigationOptions& options_;
  Stopwatch stopwatch_;
  double charged_ = 0;
};

// Confirming.

ConfirmedFailure confirm_with_reference(const Failure& failure) {
  const Puzzle puzzle = failure.puzzle();
  const int answer = reference_answer_from(puzzle, entrance_cell);
  const Solution best = plain_solution(puzzle);
  const bool has_expected = failure.wrong && failure.wrong->call.solves_the_puzzle();
  if (best.answer != answer || !has_legal_route(puzzle, best) ||
      (has_expected && failure.wrong->expected != answer)) {
    throw HarnessError(fmt::format("the reference answers {} on {}, and the oracle disagrees",
                                   answer, to_digits(puzzle)));
  }
  return {failure, best};
}

/// Runs the case again from its values as they are saved, which is what a replay will do.
void run_case_again(const Checker& checker, ConfirmedFailure& failure) {
  const Property& property = *failure.property;
  if (checker.check(property, read_case(property, write_case(property, failure.values))).failure) {
    return;
  }
  failure.when_asked_again = {.actual = "a pass"};
}

void ask_again(const Checker& checker, ConfirmedFailure& failure, const Cancelled& interrupted) {
  const Stopwatch stopwatch;
  for (int runs = 0; runs < most_reruns && stopwatch.seconds() < rerun_seconds; ++runs) {
    const WrongCall& first = failure.wrong.value();
    Exchange again = checker.ask({failure.property, &failure.values, first.call}, interrupted);
    if (again.reply.verdict == Verdict::inconclusive) {
      failure.is_unrepeated = runs == 0;
      return;
    }
    const std::optional<WrongCall> wrong = checker.if_wrong(again);
    const Verdict verdict = wrong ? wrong->verdict() : Verdict::pass;
    if (verdict == first.verdict() &&
        (verdict != Verdict::wrong_answer || again.reply.actual == first.reply.actual)) {
      continue;
    }
    // One of the two runs timed out and the other failed in another way. That other failure says
    // more, so it is the one that is kept.
    if (wrong && (verdict == Verdict::timeout || failure.is_time_out())) {
      failure.has_timed_out_too = true;
      if (verdict == Verdict::timeout) return;
      failure.wrong = wrong;
      return ask_again(checker, failure, interrupted);
    }
    if (!wrong && first.call.question != Question::answer) again.reply.actual = "a right result";
    failure.when_asked_again = again.reply;
    return;
  }
}

/// Before anyone is accused, the reference is asked and the suspect is run again.
ConfirmedFailure confirm(const Checker& checker, const Failure& failure,
                         const InvestigationOptions& options) {
  options.on_progress(Step::confirming, 0);
  ConfirmedFailure confirmed = confirm_with_reference(failure);
  failure.wrong ? ask_again(checker, confirmed, options.interrupted)
                : run_case_again(checker, confirmed);
  return confirmed;
}

// Finding the earlier calls.

/// If the wrong call needs earlier ones, this makes the finding that sequence and returns true.
bool add_earlier_calls(const Checker& checker, Finding& finding, const Cancelled& out_of_time) {
  if (!finding.wrong || !finding.wrong->place || out_of_time()) return false;
  const auto verdict_on = [&](const Call& call, const Reply& reply) {
    const std::optional<WrongCall> wrong = checker.if_wrong({call, reply});
    return wrong ? wrong->verdict() : Verdict::pass;
  };
  const std::optional<EarlierCalls> found = checker.isolation.earlier_calls_behind(
      finding.wrong->call, finding.wrong->reply, *finding.wrong->place, verdict_on, out_of_time);
  if (!found) return false;

  const Sequence sequence{found->earlier, checker.with_best_stacking(found->last.puzzle)};
  ConfirmedFailure confirmed =
      confirm_with_reference({&call_independence_property(),
                              {sequence},
                              "",
                              checker.if_wrong({found->last, found->reply})});
  confirmed.when_asked_again = finding.when_asked_again;
  const Finding::Shrinking before = finding.shrinking;
  finding = {confirmed, {before.open_cells_before, before.runs + found->runs, out_of_time()}, true};
  return true;
}

// Shrinking.

/// Shrinking keeps all of these, since too good an answer and too poor a one come from different
/// bugs. A call for the answer and one for the route count as the same.
auto kind_of(const Failure& failure) {
  const std::optional<WrongCall>& wrong = failure.wrong;
  return wrong ? std::optional(std::tuple(wrong->call.solves_the_puzzle(), wrong->verdict(),
                                          wrong->misses_best_route()))
               : std::nullopt;
}

/// The simplest case found that fails in the same way.
Failure shrink(const Checker& first_checker, const Failure& first, Finding::Shrinking& shrinking,
               const InvestigationOptions& options, Deadline out_of_time) {
  // The reference is too slow to be asked at every step. It confirms the result.
  const Oracle quick{first_checker.oracle.trusts_solver, first_checker.oracle.solve};
  const Checker checker{first_checker.callee, quick, first.assertion.empty(),
                        first_checker.isolation};
  const Property& property = *first.property;
  const auto simd_target =
      first.wrong ? std::optional(first.wrong->call.simd_target) : std::nullopt;
  const bool is_one_missed_route = first.wrong && first.wrong->misses_best_route() &&
                                   property.answers == 1 &&
                                   first.puzzle() == puzzle_in(first.values);
  const auto goes_on = [&] { return shrinking.runs < options.shrink_runs && !out_of_time(); };

  Failure least = first;
  std::set<std::string> tried;
  const auto still_fails = [&](const Case& values) {
    std::string text;
    for (const SavedValues::Line& line : write_case(property, values).lines) {
      text += line.text + ',';
    }
    // The failure is a missed route, so a puzzle without a route cannot show it. Skipping those
    // spares most runs of a slow suspect.
    if (!tried.insert(text).second ||
        (is_one_missed_route && quick.solve(puzzle_in(values).value()).answer == no_route)) {
      return false;
    }
    options.on_progress(Step::shrinking, ++shrinking.runs);
    CaseResult result = checker.check(property, values, simd_target, out_of_time);
    out_of_time.charge(result.exchanges);
    if (!result.failure || kind_of(*result.failure) != kind_of(first)) return false;
    least = *std::move(result.failure);
    return true;
  };

  if (options.guess_smaller && first.wrong && &property == &agreement_property()) {
    for (const Puzzle& guess : options.guess_smaller(*first.wrong)) {
      const bool is_smaller = guess.open_cells() < first.puzzle().open_cells();
      if (is_smaller && goes_on() && still_fails(case_around(property, {guess}, 0))) break;
    }
  }
  const auto simpler = [&](const Case& values) {
    return rc::seq::takeWhile(simpler_cases(property, values),
                              [&](const Case&) { return goes_on(); });
  };
  rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(least.values, simpler), still_fails);
  shrinking.is_cut_short = !goes_on();
  return least;
}

void make_small(const Checker& checker, Finding& finding, const InvestigationOptions& options) {
  const Deadline out_of_time(checker.callee, options);
  if (add_earlier_calls(checker, finding, out_of_time)) return;
  if (finding.is_time_out() && !options.shrinks_time_outs) return;
  finding.shrinking.is_cut_short = out_of_time();
  // A race is never wrong when it is asked again alone, but its whole case can still be shrunk.
  const bool is_race =
      finding.wrong && finding.wrong->call.is_concurrent && finding.when_asked_again;
  if (finding.shrinking.is_cut_short || (finding.when_asked_again && !is_race)) return;

  // A bug that needs no other calls may first show in a case that makes many. They would only
  // mislead, so the case is cut down to its wrong call.
  const bool is_cut_down = has_other_calls(finding) && !is_race;
  const Failure start = is_cut_down ? failure_of_one_call(*finding.wrong) : Failure(finding);
  const std::int64_t runs_before = finding.shrinking.runs;
  const Failure least = shrink(checker, start, finding.shrinking, options, out_of_time);
  if (!is_cut_down && finding.shrinking.runs == runs_before) return;

  ConfirmedFailure confirmed = confirm(checker, least, options);
  // A shrunk case may lie right at the time limit. If its rerun ends in time, the first is kept.
  if (confirmed.is_time_out() && confirmed.when_asked_again) return;
  confirmed.has_timed_out_too |= finding.has_timed_out_too;
  finding = {confirmed, finding.shrinking};
  // Shrinking may have run into a bug that needs its earlier calls.
  add_earlier_calls(checker, finding, Deadline(checker.callee, options));
}

/// Saves the failure, gets its finding from `follow_up`, and saves that in place of the first file.
Finding with_saved_file(const Checker& checker, const Failure& first,
                        const std::filesystem::path& folder, const auto& follow_up) {
  const SavedFile saved = save_at_once(checker, first, folder);
  try {
    Finding finding = follow_up();
    finding.saved = save_at_once(checker, finding, folder);
    if (finding.saved.path == saved.path) {
      finding.saved = saved;
    } else if (!finding.saved.path.empty()) {
      remove_if_new(saved);
    }
    return finding;
  } catch (const HarnessError&) {
    remove_if_new(saved);  // Its answer came from the oracle.
    throw;
  }
}

/// Reduces the failure to its wrong call if every reply is compared with the oracle's. The wrong
/// call is then found without the property.
Failure cut_down(const Checker& checker, Failure failure) {
  const bool is_enough = failure.wrong && checker.compares_every_reply && !has_other_calls(failure);
  return is_enough ? failure_of_one_call(*failure.wrong) : std::move(failure);
}

}  // namespace

SavedFile save_at_once(const Checker& checker, const Failure& failure,
                       const std::filesystem::path& folder) {
  // A program's file holds just the puzzle, so that it can be the program's input.
  const bool is_program = failure.wrong && !checker.callee.is_in_this_process();
  return save_failure(is_program ? failure_of_one_call(*failure.wrong) : failure,
                      checker.oracle.solve(failure.puzzle()).answer, folder);
}

Finding investigate(const Checker& checker, Failure failure, const InvestigationOptions& options) {
  failure = cut_down(checker, std::move(failure));
  return with_saved_file(checker, failure, options.folder, [&] {
    Finding finding{confirm(checker, failure, options), {failure.puzzle().open_cells()}};
    try {
      make_small(checker, finding, options);
    } catch (const StartError&) {
      finding.shrinking.is_cut_short = true;  // The program is gone, but its failure stands.
    }
    return finding;
  });
}

std::vector<Finding> investigate_fatal(const Checker& checker, const std::vector<Stuck>& stuck,
                                       const Reply& reply, const InvestigationOptions& options) {
  std::vector<Finding> findings;
  for (const auto& [running, place] : stuck) {
    const auto& [property, values, call] = running;
    const std::optional<WrongCall> wrong =
        call ? checker.if_wrong({*call, reply, place}) : std::nullopt;
    const Failure failure = property == nullptr
                                ? failure_of_one_call(wrong.value())
                                : cut_down(checker, {property, *values, reply.actual, wrong});
    findings.push_back(with_saved_file(checker, failure, options.folder, [&] {
      Finding finding{confirm_with_reference(failure), {failure.puzzle().open_cells()}};
      if (stuck.size() == 1) add_earlier_calls(checker, finding, Deadline(checker.callee, options));
      return finding;
    }));
  }
  return findings;
}

}  // namespace mazecheck
