// A run from top to bottom. `Run::investigate` names each step, and each has a file of its own.
#include "verify/run/verify.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/escape.hpp"
#include "props/puzzles/named.hpp"
#include "verify/explain/explain.hpp"
#include "verify/run/counterexample.hpp"
#include "verify/run/search.hpp"
#include "verify/run/shrink.hpp"
#include "verify/run/slowness.hpp"
#include "verify/run/store.hpp"
#include "verify/run/verdict.hpp"

namespace mazecheck {
namespace {

class Run {
 public:
  Run(const Checker& checker, const Plan& plan, bool may_overrun, Report& report)
      : checker_(checker),
        plan_(plan),
        report_(report),
        tally_(report),
        search_(plan, checker, tally_, may_overrun) {}

  void run() {
    try {
      investigate();
    } catch (const StartError& error) {
      for (std::string& line : printable_lines(error.what() + ('\n' + error.output))) {
        report_.notes.push_back(std::move(line));
      }
    } catch (const std::exception& error) {
      // A failure that was confirmed stands, unless the harness has since contradicted itself.
      if (!report_.counterexample || dynamic_cast<const HarnessError*>(&error) != nullptr) {
        report_.verdict = Verdict::harness_error;
        report_.counterexample.reset();
      }
      report_.notes.push_back(fmt::format("The harness could not go on: {}.", error.what()));
    }
    if (report_.counterexample) tally_.mark_broken(report_.counterexample->property);
    tally_.close();
  }

 private:
  void investigate() {
    // Draw a case, ask the suspect, compare, and confirm.
    std::optional<Confirmed> first = next_confirmed_failure();
    if (first && first->verdict() == Verdict::timeout) first = look_past_time_out(*first);
    if (!first) {
      return conclude_without_fault(checker_, plan_, tally_, stopwatch_.seconds(), report_);
    }
    const int open_at_first = first->fault.puzzle.open_cells();
    accuse(*first, open_at_first, checker_.options, report_);
    if (first->otherwise || checker_.options.interrupted()) return;

    // Shrink, and confirm again.
    Confirmed least = *first;
    if (first->verdict() != Verdict::timeout || looks_like_a_hang(first->fault, tally_)) {
      const Shrunk shrunk = shrink(checker_, *first);
      if (shrunk.failure.fault.puzzle != first->fault.puzzle) {
        least = confirm(checker_, shrunk.failure);
        // Shrinking drives a slow case toward the limit, where it may just get through.
        if (least.otherwise && least.verdict() == Verdict::timeout) least = *first;
        accuse(least, open_at_first, checker_.options, report_);
      }
      report_.counterexample.value().shrink_runs = shrunk.runs;
      if (shrunk.was_cut_short) {
        report_.notes.emplace_back("Shrinking was cut short; a smaller puzzle may fail too.");
      }
    }
    if (least.otherwise || least.fault.ability != Ability::answer) return;

    // Explain.
    Counterexample& found = report_.counterexample.value();
    if (least.verdict() == Verdict::timeout) {
      found.detail = describe_slowness(least.fault.puzzle, tally_, plan_.compares_answers());
      return;
    }
    Explanation explanation = explain(checker_.suspect, least.fault, checker_.options);
    found.likely_cause = std::move(explanation.cause);
    if (!found.illustration) found.illustration = std::move(explanation.illustration);
    for (const std::string_view law : explanation.broken_laws) tally_.mark_broken(law);
  }

  std::optional<Confirmed> next_confirmed_failure() {
    const std::optional<Failure> failure = search_.next_failure();
    return failure ? std::optional(confirm(checker_, *failure)) : std::nullopt;
  }

  /// A time-out may be the machine's fault, and it says nothing about the suspect's answers.
  std::optional<Confirmed> look_past_time_out(const Confirmed& first) {
    std::optional<Confirmed> slow = first;
    // Only one time-out is forgiven, or a program that hangs now and then could pass.
    if (is_due_to_a_busy_machine(first, checker_.options.jobs)) {
      report_.notes.emplace_back(
          "A slow case timed out, but not when run again. The machine was taken to be busy, and "
          "the run went on with one job.");
      search_.retry_alone();
      slow = next_confirmed_failure();
    }
    if (!slow || slow->verdict() != Verdict::timeout || slow->otherwise) return slow;

    // It stands from here on, whatever becomes of the cheaper cases.
    accuse(*slow, slow->fault.puzzle.open_cells(), checker_.options, report_);
    Puzzle too_slow = slow->fault.puzzle;
    for (int time_outs = 1; time_outs < max_time_outs; ++time_outs) {
      search_.keep_to(cheaper_than(too_slow));
      const std::optional<Failure> next = search_.next_failure();
      if (!next) break;
      if (next->verdict() != Verdict::timeout) {
        report_.notes.push_back(
            fmt::format("It also timed out, on {}.", kind_of_puzzle(slow->fault.puzzle)));
        return confirm(checker_, *next);
      }
      too_slow = next->fault.puzzle;
    }
    return slow;
  }

  const Checker& checker_;
  const Plan& plan_;
  Report& report_;
  Stopwatch stopwatch_;
  Tally tally_;
  Search search_;
};

/// Lists in the report which properties will run, and why the others will not.
std::vector<const Property*> choose_properties(const Suspect& suspect, const std::string& only,
                                               Report& report) {
  std::vector<const Property*> chosen;
  for (const Property& property : properties()) {
    const std::string name(property.name);
    if (!only.empty() && name != only) continue;
    if (has(suspect, property.needs)) {
      chosen.push_back(&property);
      report.properties.push_back({name});
      continue;
    }
    report.skipped.push_back({name, property.needs == Ability::route ? "the suspect gives no route"
                                    : property.needs == Ability::distance
                                        ? "the suspect gives no distance in one cube"
                                        : "the suspect has no writer and reader"});
  }
  return chosen;
}

}  // namespace

Report run_verification(const Suspect& suspect, VerifyOptions options, bool may_overrun,
                        const Oracle& solver) {
  if (!suspect.run) throw std::invalid_argument("the suspect has no `run` function");
  if (options.cases < 1 || options.jobs < 1 || !(options.seconds > 0)) {
    throw std::invalid_argument("cases, jobs and seconds must be above 0");
  }
  if (!options.property.empty()) named(properties(), options.property, "property");
  if (!options.interrupted) options.interrupted = [] { return false; };
  if (!options.on_progress) options.on_progress = [](std::string_view, std::int64_t) {};

  const Stopwatch stopwatch;
  Report report{.suspect = suspect.name, .seed = options.seed};
  const std::vector<const Property*> chosen = choose_properties(suspect, options.property, report);
  if (chosen.empty()) {
    report.notes.emplace_back("The suspect cannot serve that property, so nothing was checked.");
    return report;
  }
  std::vector<Puzzle> saved;
  if (!options.out.empty() && options.replay.empty()) {
    saved = load_failures(options.out, report.notes);
  }
  const Plan plan(chosen, saved, suspect, options);
  const Checker checker{suspect, options, solver};
  Run(checker, plan, may_overrun, report).run();

  note_if_too_slow_for_the_judge(report);
  report.seconds = stopwatch.seconds();
  report.interrupted = options.interrupted();
  return report;
}

Report verify(const Suspect& suspect, const VerifyOptions& options) {
  return run_verification(suspect, options, options.seconds == VerifyOptions().seconds);
}

std::vector<std::string> detail::properties_for(const Suspect& suspect) {
  std::vector<std::string> names;
  for (const Property& property : properties()) {
    if (has(suspect, property.needs)) names.emplace_back(property.name);
  }
  return names;
}

}  // namespace mazecheck
