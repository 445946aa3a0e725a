#include "verify/run/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/escape.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

using Notes = std::vector<std::string>;

constexpr double judge_seconds = 2;

Verdict verdict_of(const RunResult& result, const Budget& budget) {
  if (result.finding) {
    return result.finding->when_asked_again ? Verdict::flaky : result.finding->wrong->verdict();
  }
  if (result.harness_error) return Verdict::harness_error;
  const Tally& tally = result.tally;
  const bool is_enough =
      tally.cases >= budget.cases || (tally.cases >= budget.required_cases && !result.interrupted &&
                                      !tally.has_discarded_too_many(budget));
  return tally.right_cases > 0 && is_enough && !result.start_error ? Verdict::pass
                                                                   : Verdict::inconclusive;
}

std::string kind_of_puzzle(const Puzzle& puzzle) {
  const int answer = plain_solution(puzzle).answer;
  return fmt::format("a {} puzzle with {} ({} open cells)",
                     puzzle.open_cells() > cube_cells / 2 ? "dense" : "sparse",
                     answer == no_route ? "no route" : fmt::format("a route of {} moves", answer),
                     puzzle.open_cells());
}

// The counterexample.

std::string slowness_of(const Finding& failure, const Tally& tally, const Plan& plan) {
  const std::string others =
      tally.right_cases == 0
          ? "No case ended in time, so no answer was checked."
          : fmt::format("{} in all {} cases that ended in time, the slowest in {:.1f} s.",
                        plan.compares_answers() ? "Its answers were right"
                                                : "No answer was checked, but the property held",
                        tally.right_cases, tally.slowest_right_seconds);
  return fmt::format("{} It is slow on {}.", others, kind_of_puzzle(failure.puzzle()));
}

std::int64_t earlier_calls_of(const Finding& finding) {
  const auto* sequence = argument_in<Sequence>(finding.values);
  return sequence == nullptr ? 0 : std::ssize(sequence->earlier);
}

std::string detail_of(const Finding& finding, const Tally& tally, const Plan& plan) {
  const WrongCall& wrong = finding.wrong.value();
  if (finding.needs_earlier_calls) {
    return fmt::format(
        "Earlier calls matter: it is right on this puzzle alone, but not as call {} of the saved "
        "sequence. Does it keep something from one call to the next? {}",
        earlier_calls_of(finding) + 1, wrong.detail);
  }
  if (finding.when_asked_again) {
    return (wrong.call.is_concurrent ? "other threads were calling it too; " : "") +
           ("run again on the same puzzle, it gave " +
            or_no_output(finding.when_asked_again->actual));
  }
  if (finding.is_time_out()) return slowness_of(finding, tally, plan);
  const std::optional<int> last_line = run_behind(wrong.reply).last_line;
  if (!last_line) return wrong.detail;
  return fmt::format("Its last line, {}, is {}.", *last_line,
                     *last_line == wrong.expected
                         ? "the right answer: only the text before it is wrong"
                         : "not the right answer either");
}

std::optional<Illustration> illustration_of(const Finding& finding, const Cause& cause) {
  if (earlier_calls_of(finding) > 0) {
    return Illustration{.caption = "The first puzzle of the sequence",
                        .plates = argument_in<Sequence>(finding.values)->earlier.front()};
  }
  if (!finding.other) return cause.illustration;
  return Illustration{.caption = "The property's other puzzle, on which it answers " +
                                 or_no_output(finding.other->reply.actual),
                      .plates = finding.other->call.puzzle};
}

Counterexample counterexample_of(const RunResult& result, const Plan& plan,
                                 const RunOptions& options) {
  const Finding& finding = result.finding.value();
  const WrongCall& wrong = finding.wrong.value();
  const std::filesystem::path& file = finding.saved.path;
  const bool has_answer = wrong.call.question != Question::distance;
  const bool has_no_route = has_answer && finding.best.answer == no_route;
  return {.property = options.property.empty() ? finding.property->name : options.property,
          .puzzle = wrong.call.puzzle,
          .expected = wrong.expected,
          .actual = wrong.reply.actual,
          .detail = detail_of(finding, result.tally, plan),
          .errors = run_behind(wrong.reply).errors,
          .solution = has_answer ? std::optional(finding.best) : std::nullopt,
          .file = file,
          .replay = options.replay_command && !file.empty() ? options.replay_command(file) : "",
          .likely_cause = to_text(result.cause),
          .open_cells_before_shrinking = finding.shrinking.open_cells_before,
          .shrink_runs = finding.shrinking.runs,
          .why_no_route = has_no_route ? why_no_route(wrong.call.puzzle) : "",
          .illustration = illustration_of(finding, result.cause),
          .earlier_calls = earlier_calls_of(finding)};
}

// The notes.

Notes why_no_verdict(const RunResult& result, const Plan& plan) {
  if (result.start_error || result.harness_error || result.interrupted) return {};
  const Tally& tally = result.tally;
  if (tally.discarded > 0) {
    return {fmt::format("RC_PRE discarded {} cases, which do not count.", tally.discarded)};
  }
  if (plan.runnable.empty()) {
    return {"The suspect lacks what that property needs, so nothing was checked."};
  }
  // The dense puzzles come last and take longest, so the estimate is doubled.
  const std::int64_t needed = std::min(plan.budget.required_cases, plan.budget.cases);
  const double each = result.seconds / static_cast<double>(std::max<std::int64_t>(tally.cases, 1));
  return {
      fmt::format("Time ran out at case {}, and a verdict needs {}; raise --time to about {}, "
                  "or leave it out.",
                  tally.cases, needed, std::ceil(2 * each * static_cast<double>(needed)))};
}

Notes what_a_pass_is_worth(const Tally& tally, const Plan& plan) {
  const Budget& budget = plan.budget;
  Notes notes;
  if (tally.cases < budget.cases && tally.discarded == 0) {
    notes.push_back(fmt::format("Time ran out after {} of {} cases; raise --time to try them all.",
                                tally.cases, budget.cases));
  } else if (tally.cases < budget.required_cases) {
    notes.push_back(fmt::format("So few cases miss many bugs; raise --cases to {} or more.",
                                budget.required_cases));
  }
  if (!plan.trusts_solver && plan.family != nullptr && plan.family->uses_solver) {
    notes.emplace_back(
        "This family picks its puzzles with the built-in solver, so it can hide that solver's "
        "bugs.");
  }
  if (!plan.compares_answers()) {
    notes.push_back(fmt::format("No answer was checked, only {}. Many wrong solvers have it too.",
                                plan.runnable.front()->name));
  } else if (!plan.is_replay) {
    notes.push_back(
        fmt::format("The cases include {} of the corpus's {} puzzles. A pass is no proof.",
                    tally.right_corpus_puzzles.size(), corpus().size()));
  }
  return notes;
}

Notes notes_on(const RunResult& result, Verdict verdict, const Plan& plan,
               const RunOptions& options) {
  Notes notes = verdict == Verdict::inconclusive ? why_no_verdict(result, plan)
                : verdict == Verdict::pass       ? what_a_pass_is_worth(result.tally, plan)
                                                 : Notes();
  const auto note_if = [&](bool applies, const std::string& note) {
    if (applies) notes.push_back(note);
  };
  const auto add = [&](const Notes& more) { notes.insert(notes.end(), more.begin(), more.end()); };
  const std::int64_t wanted = result.tally.wanted_cases;
  note_if(
      wanted > plan.budget.cases,
      fmt::format("It is quick, so it was given more cases. --seed {} --cases {} repeats the run.",
                  options.seed, wanted - plan.budget.saved_cases));
  if (const std::optional<StartError>& error = result.start_error) {
    notes.emplace_back(error->what());
    add(printable_lines(error->output));
  }
  if (result.harness_error) {
    add(printable_lines("The harness could not go on: " + *result.harness_error));
  }
  if (options.advice) add(options.advice(verdict));
  if (const std::optional<Finding>& finding = result.finding) {
    const std::string& why = finding->saved.why_not_saved;
    note_if(!why.empty(), "The failure was not saved: " + why + '.');
    note_if(finding->is_unrepeated, "The run was interrupted before this failure was confirmed.");
    note_if(finding->shrinking.is_cut_short,
            "Shrinking was cut short; a smaller case may fail too.");
  }
  if (result.also_slow_on) {
    notes.push_back("It also timed out, on " + kind_of_puzzle(*result.also_slow_on) + '.');
  }
  note_if(result.tally.slowest_cpu_seconds > judge_seconds,
          fmt::format("The slowest case took {:.1f} s, more than the judge's 2 s for C and C++.",
                      result.tally.slowest_cpu_seconds));
  for (const std::string& why : plan.saved.unreadable) {
    notes.push_back("A saved failure was passed over: " + why + '.');
  }
  for (const auto& [saved, answer] : result.wrong_answer_files) {
    notes.push_back(
        fmt::format("The .ans beside {} says {}, but the reference's answer is {}, which was used.",
                    saved->file.string(), saved->answer.value(), answer));
  }
  return notes;
}

// The counts.

std::string reason_to_skip(std::optional<Ability> lacking, bool has_run, const Plan& plan) {
  if (has_run) return "RC_PRE discarded its cases";
  if (!lacking) {
    return plan.is_replay ? "it is not needed for this replay" : "the run ended before its turn";
  }
  return lacking == Ability::routes      ? "the suspect gives no route"
         : lacking == Ability::distances ? "the suspect gives no distance in one cube"
         : lacking == Ability::text      ? "the suspect has no writer and reader"
         : lacking == Ability::threads   ? "the suspect is called from one thread"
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

Report report_of(const RunResult& result, const Plan& plan, const std::string& suspect,
                 const RunOptions& options) {
  const Tally& tally = result.tally;
  const Verdict verdict = verdict_of(result, plan.budget);
  Report report{.verdict = verdict,
                .suspect = suspect,
                .seed = options.seed,
                .cases = tally.cases,
                .seconds = result.seconds,
                .interrupted = result.interrupted,
                .answers = tally.answers,
                .notes = notes_on(result, verdict, plan, options),
                .peak_memory_bytes = tally.peak_memory_bytes};
  if (result.finding) report.counterexample = counterexample_of(result, plan, options);
  if (verdict == Verdict::pass) {
    report.mistakes_exposed = plan.compares_answers() ? share_of_mutants_exposed(tally) : 0;
  }
  if (tally.slowest) {
    const auto& [made, origin] = *tally.slowest;
    report.slowest = {made.call.puzzle, origin_of(origin, plan), made.reply.seconds,
                      run_behind(made.reply).cpu_seconds};
  }
  for (const auto& [property, lacking] : plan.requested) {
    const std::string& name = property->name;
    const bool has_run = tally.properties.contains(property);
    PropertyResult counts = has_run ? tally.properties.at(property) : PropertyResult();
    counts.name = name;
    counts.passed &= !(report.counterexample && report.counterexample->property == name) &&
                     !result.cause.broken_properties.contains(name);
    if (counts.cases > 0 || !counts.passed) {
      report.properties.push_back(counts);
    } else {
      report.skipped.push_back({name, reason_to_skip(lacking, has_run, plan)});
    }
  }
  return report;
}

}  // namespace mazecheck
