#include "props/failures/investigation.hpp"

#include <fmt/format.h>

#include <set>

#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

// With one rerun, a program that picks between two answers at random would look consistent half the
// time. So it is run again for as long as that is cheap.
constexpr int most_reruns = 10;
constexpr double rerun_seconds = 0.5;

/// Whether the case made calls before the wrong one, or beside it, on purpose.
bool has_other_calls(const Failure& failure) {
  return failure.wrong &&
         (failure.wrong->call.is_concurrent || takes<Sequence>(*failure.property) ||
          failure.property == &forced_route_property());
}

/// Becomes true once the time for making a failure small has run out.
Cancelled deadline_from_now(const InvestigationOptions& options) {
  return [&options, end = options.clock() + options.shrink_seconds] {
    return options.clock() >= end || options.interrupted();
  };
}

// Confirming.

Finding confirm_with_reference(const Failure& failure) {
  const Puzzle puzzle = failure.puzzle();
  const int answer = reference_answer_from(puzzle, entrance_cell);
  const Solution best = plain_solution(puzzle);
  const bool has_expected = failure.wrong && failure.wrong->call.solves_the_puzzle();
  if (best.answer != answer || !has_legal_route(puzzle, best) ||
      (has_expected && failure.wrong->expected != answer)) {
    throw HarnessError(fmt::format("the reference answers {} on {}, and the oracle disagrees",
                                   answer, to_digits(puzzle)));
  }
  Finding finding{failure, best};
  finding.shrinking.open_cells_before = puzzle.open_cells();
  return finding;
}

/// Runs the case again from its values as they are saved, which is what a replay will do.
void run_case_again(const Checker& checker, Finding& failure) {
  const Property& property = *failure.property;
  if (checker.check(property, read_case(property, write_case(property, failure.values))).failure) {
    return;
  }
  failure.when_asked_again = {.actual = "a pass"};
}

void ask_again(const Checker& checker, Finding& failure, const Cancelled& interrupted) {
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
Finding confirm(const Checker& checker, const Failure& failure,
                const InvestigationOptions& options) {
  options.on_confirming();
  Finding confirmed = confirm_with_reference(failure);
  failure.wrong ? ask_again(checker, confirmed, options.interrupted)
                : run_case_again(checker, confirmed);
  return confirmed;
}

// Finding the earlier calls.

/// If the wrong call needs earlier ones, this gives their sequence as the finding.
std::optional<Finding> with_earlier_calls(const Checker& checker, const Finding& finding,
                                          const Cancelled& out_of_time) {
  if (!finding.wrong || !finding.wrong->place || out_of_time()) return std::nullopt;
  const auto verdict_on = [&](const Exchange& exchange) {
    const std::optional<WrongCall> wrong = checker.if_wrong(exchange);
    return wrong ? wrong->verdict() : Verdict::pass;
  };
  const std::optional<EarlierCalls> found =
      checker.isolation.earlier_calls_behind(*finding.wrong, verdict_on, out_of_time);
  if (!found) return std::nullopt;

  const Sequence sequence{found->earlier, checker.with_best_stacking(found->last.call.puzzle)};
  Finding longer = confirm_with_reference(
      {&call_independence_property(), {sequence}, "", checker.if_wrong(found->last)});
  longer.when_asked_again = finding.when_asked_again;
  longer.shrinking = {finding.shrinking.open_cells_before, found->runs, out_of_time()};
  longer.needs_earlier_calls = true;
  return longer;
}

// Shrinking.

/// Failures that differ in one of these may come from different bugs: the assertion that fails, the
/// kind of call, its verdict, and whether the answer is too good or too poor.
bool fails_alike(const Failure& first, const Failure& other) {
  // A message begins with its file and line, and goes on with the values.
  const auto place_of = [](const std::string& message) {
    return message.substr(0, std::min(message.find(": "), message.find('\n')));
  };
  const auto kind_of = [](const std::optional<WrongCall>& wrong) {
    return wrong ? std::optional(std::tuple(wrong->call.solves_the_puzzle(), wrong->verdict(),
                                            wrong->misses_best_route()))
                 : std::nullopt;
  };
  return (first.assertion.empty() || place_of(first.assertion) == place_of(other.assertion)) &&
         kind_of(first.wrong) == kind_of(other.wrong);
}

/// Ever simpler cases, each of which has failed twice in the same way as the first.
std::vector<Failure> shrink(const Checker& first_checker, const Failure& first, std::int64_t& runs,
                            const InvestigationOptions& options, const Cancelled& out_of_time) {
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
  const auto goes_on = [&] { return runs < options.shrink_runs && !out_of_time(); };

  std::vector<Failure> steps;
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
    options.on_shrinking(++runs);
    std::optional<Failure> failure;
    for (int times = 0; times < 2; ++times) {
      failure = checker.check(property, values, simd_target, out_of_time).failure;
      if (!failure || !fails_alike(first, *failure)) return false;
    }
    steps.push_back(*std::move(failure));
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
  const Case start = steps.empty() ? first.values : steps.back().values;
  rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(start, simpler), still_fails);
  return steps;
}

Finding made_small(const Checker& checker, Finding first, const InvestigationOptions& options) {
  const Cancelled out_of_time = deadline_from_now(options);
  if (auto sequence = with_earlier_calls(checker, first, out_of_time)) return *sequence;
  if (first.is_time_out() && !options.shrinks_time_outs) return first;
  first.shrinking.is_cut_short = out_of_time();
  // A race is never wrong when it is asked again alone, but its whole case can still be shrunk.
  const bool is_race = first.wrong && first.wrong->call.is_concurrent && first.when_asked_again;
  if (first.shrinking.is_cut_short || (first.when_asked_again && !is_race)) return first;

  // A bug that needs no other calls may first show in a case that makes many. They would only
  // mislead, so the case is cut down to its wrong call.
  if (has_other_calls(first) && !is_race) {
    static_cast<Failure&>(first) = failure_of_one_call(*first.wrong);
  }
  Finding::Shrinking& shrinking = first.shrinking;
  std::vector<Failure> steps = shrink(checker, first, shrinking.runs, options, out_of_time);
  shrinking.is_cut_short = shrinking.runs >= options.shrink_runs || out_of_time();

  // Shrinking may have slipped to another bug, which shows only at times or after other calls. So
  // the result is the last step that fails every time, and on its own.
  const Cancelled out_of_time_again = deadline_from_now(options);
  for (; !steps.empty(); steps.pop_back()) {
    Finding least = confirm(checker, steps.back(), options);
    if (is_race || (!least.when_asked_again && fails_alike(first, least) &&
                    !with_earlier_calls(checker, least, out_of_time_again))) {
      least.has_timed_out_too |= first.has_timed_out_too;
      least.is_unrepeated = false;
      least.shrinking = shrinking;
      return least;
    }
    if (out_of_time_again()) break;
  }
  return first;
}

/// Saves the failure, gets its finding from `follow_up`, and saves that in place of the first file.
Finding with_saved_file(const Checker& checker, const Failure& first,
                        const InvestigationOptions& options, const auto& follow_up) {
  const SavedFile saved = save_at_once(checker, first, options);
  try {
    Finding finding = follow_up();
    finding.saved = save_at_once(checker, finding, options);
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
                       const InvestigationOptions& options) {
  const bool is_bare = failure.wrong && options.saves_bare_puzzle;
  return save_failure(is_bare ? failure_of_one_call(*failure.wrong) : failure,
                      checker.oracle.solve(failure.puzzle()).answer, options.folder);
}

Finding investigate(const Checker& checker, Failure failure, const InvestigationOptions& options) {
  failure = cut_down(checker, std::move(failure));
  return with_saved_file(checker, failure, options, [&] {
    return made_small(checker, confirm(checker, failure, options), options);
  });
}

std::vector<Finding> investigate_fatal(const Checker& checker, const std::vector<Running>& stuck,
                                       const Reply& reply, const InvestigationOptions& options) {
  std::vector<Finding> findings;
  for (const auto& [property, values, call, place] : stuck) {
    const std::optional<WrongCall> wrong =
        call ? checker.if_wrong({*call, reply, place}) : std::nullopt;
    const Failure failure = property == nullptr
                                ? failure_of_one_call(wrong.value())
                                : cut_down(checker, {property, *values, reply.actual, wrong});
    findings.push_back(with_saved_file(checker, failure, options, [&] {
      Finding finding = confirm_with_reference(failure);
      if (stuck.size() > 1) return finding;
      return with_earlier_calls(checker, finding, deadline_from_now(options)).value_or(finding);
    }));
  }
  return findings;
}

}  // namespace mazecheck
