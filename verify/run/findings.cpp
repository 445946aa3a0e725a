#include "verify/run/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/escape.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

using Notes = std::vector<std::string>;

constexpr double judge_seconds = 2;

Verdict verdict_of(const Findings& findings, const Budget& budget) {
  if (findings.failure) {
    return findings.failure->when_asked_again ? Verdict::flaky : findings.failure->verdict();
  }
  if (findings.harness_error) return Verdict::harness_error;
  const Tally& tally = findings.tally;
  const bool has_checked = tally.right_cases > 0 || findings.forgave_a_time_out;
  const bool is_enough = tally.cases >= budget.cases ||
                         (tally.cases >= budget.required_cases && !findings.interrupted);
  return has_checked && is_enough && !findings.start_error ? Verdict::pass : Verdict::inconclusive;
}

std::string kind_of_puzzle(const Puzzle& puzzle) {
  const int answer = plain_solution(puzzle).answer;
  return fmt::format("a {} puzzle with {} ({} open cells)",
                     puzzle.open_cells() > cube_cells / 2 ? "dense" : "sparse",
                     answer == no_route ? "no route" : fmt::format("a route of {} moves", answer),
                     puzzle.open_cells());
}

// The counterexample.

std::string slowness_of(const Failure& failure, const Tally& tally, const Plan& plan) {
  const std::string others =
      tally.right_cases == 0
          ? "No case ended in time, so no answer was checked."
          : fmt::format("{} in all {} cases that ended in time, the slowest in {:.1f} s.",
                        plan.compares_answers() ? "Its answers were right"
                                                : "No answer was checked, but the property held",
                        tally.right_cases, tally.slowest_right_seconds);
  return fmt::format("{} It is slow on {}.", others, kind_of_puzzle(failure.puzzle()));
}

std::string detail_of(const Failure& failure, const Tally& tally, const Plan& plan) {
  if (failure.needs_earlier_calls) {
    return fmt::format(
        "Earlier calls matter: it is right on this puzzle alone, but not as call {} of the saved "
        "sequence. Does it keep something from one call to the next? {}",
        failure.given.earlier.size() + 1, failure.detail);
  }
  if (failure.when_asked_again) {
    return (failure.wrong().is_concurrent ? "other threads were calling it too; " : "") +
           ("run again on the same puzzle, it gave " +
            or_no_output(failure.when_asked_again->actual));
  }
  if (failure.verdict() == Verdict::timeout) return slowness_of(failure, tally, plan);
  const std::optional<int> last_line = failure.wrong().outcome.last_line;
  if (!last_line) return failure.detail;
  return fmt::format("Its last line, {}, is {}.", *last_line,
                     *last_line == failure.answer
                         ? "the right answer: only the text before it is wrong"
                         : "not the right answer either");
}

std::optional<Illustration> illustration_of(const Failure& failure, const Cause& cause) {
  if (!failure.given.earlier.empty()) {
    return Illustration{.caption = "The first puzzle of the sequence",
                        .plates = failure.given.earlier.front()};
  }
  if (failure.calls.size() != 2) return cause.illustration;
  const Call& other = failure.calls[1 - *failure.wrong_call];
  return Illustration{.caption = "The property's other puzzle, on which it answers " +
                                 or_no_output(other.outcome.actual),
                      .plates = other.puzzle};
}

Counterexample counterexample_of(const Findings& findings, const Plan& plan,
                                 const RunOptions& options) {
  const Failure& failure = findings.failure.value();
  const Call& wrong = failure.wrong();
  const bool has_answer = wrong.ability != Ability::distance;
  const bool can_replay = options.replay_command && !failure.file.empty();
  return {
      .property = options.property.empty() ? failure.property->name : options.property,
      .puzzle = wrong.puzzle,
      .expected = failure.expected,
      .actual = wrong.outcome.actual,
      .detail = detail_of(failure, findings.tally, plan),
      .errors = wrong.outcome.errors,
      .solution = has_answer ? std::optional(plain_solution(wrong.puzzle)) : std::nullopt,
      .file = failure.file,
      .replay = can_replay ? options.replay_command(failure.file, failure.property->name) : "",
      .likely_cause = to_text(findings.cause),
      .open_cells_before_shrinking = failure.open_cells_before_shrinking,
      .shrink_runs = failure.shrink_runs,
      .why_no_route = has_answer && failure.answer == no_route ? why_no_route(wrong.puzzle) : "",
      .illustration = illustration_of(failure, findings.cause),
      .earlier_calls = std::ssize(failure.given.earlier)};
}

// The notes.

Notes why_no_verdict(const Findings& findings, const Plan& plan) {
  if (findings.start_error || findings.harness_error || findings.interrupted) return {};
  const Tally& tally = findings.tally;
  if (tally.cases >= plan.budget.cases) {
    return {"The suspect lacks what that property needs, so nothing was checked."};
  }
  // The dense puzzles come last and take longest, so the estimate is doubled.
  const std::int64_t needed = std::min(plan.budget.required_cases, plan.budget.cases);
  const double each =
      findings.seconds / static_cast<double>(std::max<std::int64_t>(tally.cases, 1));
  return {
      fmt::format("Time ran out after {} cases, and a verdict needs {}; raise --time to about {}, "
                  "or leave it out.",
                  tally.cases, needed, std::ceil(2 * each * static_cast<double>(needed)))};
}

Notes what_a_pass_is_worth(const Tally& tally, const Plan& plan, const Suspect& suspect) {
  const Budget& budget = plan.budget;
  Notes notes;
  if (tally.cases < budget.cases) {
    notes.push_back(fmt::format("Time ran out after {} of {} cases; raise --time to try them all.",
                                tally.cases, budget.cases));
  } else if (tally.cases < budget.required_cases) {
    notes.push_back(fmt::format("So few cases miss many bugs; raise --cases to {} or more.",
                                budget.required_cases));
  }
  if (suspect.check_against_reference && plan.family != nullptr && plan.family->uses_solver) {
    notes.emplace_back(
        "This family picks its puzzles with the built-in solver, so it can hide that solver's "
        "bugs.");
  }
  if (!plan.compares_answers()) {
    notes.push_back(fmt::format("No answer was checked, only {}. Many wrong solvers have it too.",
                                plan.runnable.front()->property->name));
  } else if (!plan.is_replay) {
    notes.push_back(
        fmt::format("The cases include {} of the corpus's {} puzzles. A pass is no proof.",
                    tally.right_corpus_puzzles.size(), corpus().size()));
  }
  return notes;
}

Notes notes_on(const Findings& findings, Verdict verdict, const Plan& plan, const Suspect& suspect,
               const RunOptions& options) {
  Notes notes = verdict == Verdict::inconclusive ? why_no_verdict(findings, plan)
                : verdict == Verdict::pass ? what_a_pass_is_worth(findings.tally, plan, suspect)
                                           : Notes();
  const auto note_if = [&](bool applies, const std::string& note) {
    if (applies) notes.push_back(note);
  };
  if (const std::optional<StartError>& error = findings.start_error) {
    notes.emplace_back(error->what());
    std::ranges::copy(printable_lines(error->output), std::back_inserter(notes));
  }
  if (findings.harness_error) {
    notes.push_back("The harness could not go on: " + *findings.harness_error + '.');
  }
  if (options.advice) std::ranges::copy(options.advice(verdict), std::back_inserter(notes));
  if (const std::optional<Failure>& failure = findings.failure) {
    note_if(!failure->why_not_saved.empty(),
            "The failure was not saved: " + failure->why_not_saved + '.');
    note_if(findings.is_unconfirmed, "The run was interrupted before this failure was confirmed.");
    note_if(failure->is_shrinking_cut_short,
            "Shrinking was cut short; a smaller case may fail too.");
  }
  if (findings.also_slow_on) {
    notes.push_back("It also timed out, on " + kind_of_puzzle(*findings.also_slow_on) + '.');
  }
  note_if(findings.forgave_a_time_out,
          "A slow case timed out, but was right when run again. The machine was taken to be busy, "
          "and the run went on with one job.");
  note_if(findings.tally.slowest_cpu_seconds > judge_seconds,
          fmt::format("The slowest case took {:.1f} s, more than the judge's 2 s.",
                      findings.tally.slowest_cpu_seconds));
  for (const std::string& why : plan.saved.unreadable) {
    notes.push_back("A saved failure was passed over: " + why + '.');
  }
  for (const auto& [saved, answer] : findings.wrong_answer_files) {
    notes.push_back(
        fmt::format("The .ans beside {} says {}, but the reference's answer is {}, which was used.",
                    saved->file.string(), saved->answer.value(), answer));
  }
  return notes;
}

// The counts.

std::string reason_to_skip(std::optional<Ability> lacking, const Plan& plan) {
  if (!lacking) {
    return plan.is_replay ? "it is not needed for this replay" : "the run ended before its turn";
  }
  return lacking == Ability::route      ? "the suspect gives no route"
         : lacking == Ability::distance ? "the suspect gives no distance in one cube"
         : lacking == Ability::text     ? "the suspect has no writer and reader"
         : lacking == Ability::threads  ? "the suspect is called from one thread"
                                        : "each case starts the suspect afresh";
}

std::string origin_of(const PlannedCase& planned, const Plan& plan) {
  if (planned.saved != nullptr) {
    return plan.is_replay ? fmt::format("replayed puzzle {}", planned.number + 1)
                          : "a saved failure";
  }
  if (planned.entry != nullptr) return "corpus puzzle " + planned.entry->name;
  return fmt::format("generated puzzle {}, {}", planned.number + 1, planned.family->name);
}

double share_of_mutants_exposed(const Tally& tally) {
  double exposed = 0;
  double all = 0;
  for (const CorpusEntry& entry : corpus()) {
    all += entry.exposes;
    exposed += tally.right_corpus_puzzles.contains(&entry) ? entry.exposes : 0;
  }
  return exposed / all;
}

}  // namespace

Report report_of(const Findings& findings, const Plan& plan, const Suspect& suspect,
                 const RunOptions& options) {
  const Tally& tally = findings.tally;
  const Verdict verdict = verdict_of(findings, plan.budget);
  Report report{.verdict = verdict,
                .suspect = suspect.name,
                .seed = options.seed,
                .cases = tally.cases,
                .seconds = findings.seconds,
                .interrupted = findings.interrupted,
                .answers = tally.answers,
                .notes = notes_on(findings, verdict, plan, suspect, options),
                .peak_memory_bytes = tally.peak_memory_bytes};
  if (findings.failure) report.counterexample = counterexample_of(findings, plan, options);
  if (verdict == Verdict::pass) {
    report.mistakes_exposed = plan.compares_answers() ? share_of_mutants_exposed(tally) : 0;
  }
  if (tally.slowest) {
    const auto& [call, origin] = *tally.slowest;
    report.slowest = {call.puzzle, origin_of(origin, plan), call.outcome.seconds};
    report.slowest_cpu_seconds = call.outcome.cpu_seconds;
  }
  for (const auto& [property, cases_each, lacking] : plan.requested) {
    const std::string& name = property->name;
    const auto found = tally.properties.find(property);
    const Tally::OfProperty counts =
        found == tally.properties.end() ? Tally::OfProperty() : found->second;
    const bool is_broken = counts.is_broken ||
                           (report.counterexample && report.counterexample->property == name) ||
                           std::ranges::count(findings.cause.broken_properties, name) > 0;
    if (counts.cases > 0 || is_broken) {
      report.properties.push_back({name, counts.cases, !is_broken});
      report.property_seconds[name] = counts.seconds;
    } else {
      report.skipped.push_back({name, reason_to_skip(lacking, plan)});
    }
  }
  return report;
}

}  // namespace mazecheck
