// Takes a run from its first failure to its findings. `Investigation::follow` names each step.
#include "verify/run/verify.hpp"

#include <unistd.h>

#include <atomic>

#include "base/escape.hpp"
#include "props/failures/shrinking.hpp"
#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/run/findings.hpp"

namespace mazecheck {
namespace {

// With one rerun, a program that picks between two answers at random would look consistent half the
// time. So it is run again for as long as that is cheap.
constexpr int most_reruns = 10;
constexpr double rerun_seconds = 0.5;

// A run goes on with cheaper puzzles after a time-out, but each further one costs the whole limit.
constexpr int most_time_outs = 3;

/// The cells that a search from the entrance visits, over a sample of the stackings.
int naive_cost(const Puzzle& puzzle) {
  Random random(1);
  int cells = 0;
  for (int sample = 0; sample < 200; ++sample) {
    cells += size_of(reachable(set_of(entrance_cell), set_of(scrambled(puzzle, random))));
  }
  return cells;
}

bool is_time_out(const std::optional<Failure>& failure) {
  return failure && failure->verdict() == Verdict::timeout;
}

/// What the suspect did, with the verdict on it.
Outcome judged_outcome(const Failure& failure) {
  Outcome outcome = failure.wrong().outcome;
  outcome.verdict = failure.verdict();
  return outcome;
}

class Investigation {
 public:
  Investigation(const Suspect& suspect, const Plan& plan, const RunOptions& options)
      : plan_(plan),
        options_(options),
        suspect_(suspect),
        checker_{setup_for(suspect_)},
        search_(plan, checker_, options) {
    if (options.trusted) checker_.trusted = options.trusted;
    // --property asks for that property alone.
    checker_.judges_every_call &= options.property.empty();
    checker_.may_use_threads |= options.jobs > 1;
    checker_.seed = options.seed;
    if (!suspect.runs_in_own_process) return;
    suspect_.run = [this, &suspect](const Puzzle& puzzle, const Cancelled& cancelled) {
      Outcome outcome = suspect.run(puzzle, cancelled);
      program_seconds_ += outcome.seconds;
      return outcome;
    };
  }

  Findings run() {
    const Stopwatch stopwatch;
    try {
      if (!checker_.suspect.runs_in_own_process) watch_this_process();
      check_answer_files();
      if (const std::optional<Failure> first = first_failure()) follow(*first);
    } catch (const StartError& error) {
      findings_.start_error = error;
    } catch (const HarnessError& error) {
      // Nobody is accused by a harness that contradicts itself.
      findings_.failure.reset();
      findings_.harness_error = error.what();
    } catch (const std::exception& error) {
      findings_.harness_error = error.what();
    }
    findings_.tally = search_.tally();
    findings_.seconds = stopwatch.seconds();
    findings_.interrupted = options_.interrupted();
    return findings_;
  }

 private:
  void follow(const Failure& first) {
    record(first);
    if (options_.interrupted()) return;
    const ShrinkBudget budget = shrink_budget();
    if (record_as_sequence(first, budget) || first.when_asked_again) return;

    // Each step of shrinking a time-out takes the whole limit. So it is only done if the case took
    // over 20 times as long as any right one.
    const bool is_just_slow = is_time_out(first) && search_.tally().slowest_right_seconds * 20 >=
                                                        first.wrong().outcome.seconds;
    if (is_just_slow) return;
    const Failure start = first.has_other_calls() ? wrong_call_alone(first) : first;
    Failure least = shrunk(checker_, start, budget, first_candidates_for(start));
    least.answer = first.answer;
    if (least.puzzle() != first.puzzle()) least = confirmed(least);
    // A shrunk case may lie right at the time limit. If its rerun ends in time, the first is kept.
    if (is_time_out(least) && least.when_asked_again) return;
    record(least);
    if (record_as_sequence(least, shrink_budget()) || least.when_asked_again) return;

    if (least.wrong().ability == Ability::answer && !is_time_out(least)) {
      findings_.cause = explain(watched_suspect(), least.puzzle(), judged_outcome(least), options_);
    }
  }

  // Finding a failure.

  /// A time-out may be the machine's fault, and it says nothing about the suspect's answers. So
  /// the search goes on past one.
  std::optional<Failure> first_failure() {
    std::optional<Failure> first = next_confirmed_failure();
    // One time-out is forgiven, if the rerun was right and took at least a quarter as long.
    // Forgiving more would let a program pass that hangs now and then.
    if (is_time_out(first) && first->when_asked_again && first->wrong().outcome.seconds > 0 &&
        first->when_asked_again->seconds * 4 >= first->wrong().outcome.seconds) {
      findings_.forgave_a_time_out = true;
      search_.jobs = 1;
      first = next_confirmed_failure();
    }
    if (!is_time_out(first) || first->when_asked_again) return first;

    record(*first);
    const std::optional<Failure> other = failure_on_cheaper_puzzles(first->puzzle());
    if (!other) return first;
    findings_.also_slow_on = first->puzzle();
    return confirmed(*other);
  }

  std::optional<Failure> next_confirmed_failure() {
    const std::optional<Failure> failure = search_.next_failure();
    return failure ? std::optional(confirmed(*failure)) : std::nullopt;
  }

  std::optional<Failure> failure_on_cheaper_puzzles(Puzzle too_slow) {
    // A program that reads 0 as open is slow on sparse puzzles. It sees an all-open puzzle as
    // blocked, so that one shows its wrong answer quickly.
    if (too_slow.open_cells() < cube_cells / 2 && !plan_.is_replay && plan_.compares_answers()) {
      const Case all_open{.puzzle = cube_of(all_cells)};
      auto failure =
          checker_.check(property_named("agreement"), all_open, options_.interrupted).failure;
      if (failure && !is_time_out(failure)) return failure;
    }
    for (int time_outs = 1; time_outs < most_time_outs; ++time_outs) {
      search_.is_wanted = [most = naive_cost(too_slow) / 2](const Puzzle& puzzle) {
        return naive_cost(puzzle) <= most;
      };
      std::optional<Failure> next = search_.next_failure();
      if (!is_time_out(next)) return next;
      too_slow = next->puzzle();
    }
    return std::nullopt;
  }

  // Confirming it.

  /// Before anyone is accused, the reference is asked and the suspect is run again.
  Failure confirmed(Failure failure) {
    if (!failure.wrong_call) {
      throw HarnessError(failure.property->name + " is broken on " + to_digits(failure.puzzle()) +
                         ", yet every reply is right");
    }
    // The failure is cut down to its wrong call. The whole case is kept if answers are only judged
    // by the property's assertions.
    const bool needs_property = !checker_.judges_every_call && !failure.property->takes.earlier &&
                                failure.verdict() == Verdict::wrong_answer;
    if (!needs_property && !failure.has_other_calls()) failure = wrong_call_alone(failure);
    options_.on_progress("confirming", 0);
    failure = with_reference_answer(failure);

    const Stopwatch stopwatch;
    for (int runs = 0; runs < most_reruns && stopwatch.seconds() < rerun_seconds; ++runs) {
      const Call call = checker_.make(failure.wrong(), options_.interrupted);
      const bool is_interrupted = call.outcome.verdict == Verdict::inconclusive;
      findings_.is_unconfirmed = is_interrupted && runs == 0;
      if (is_interrupted) break;
      const Failure again = checker_.blamed({failure.property, failure.given, "", {call}});
      if (!again.wrong_call) {
        failure.when_asked_again = call.outcome;
        if (call.ability != Ability::answer) failure.when_asked_again->actual = "a right result";
        break;
      }
      // A wrong answer or a crash says more than the time-out before it.
      if (is_time_out(failure) && !is_time_out(again)) {
        findings_.also_slow_on = failure.puzzle();
        return confirmed(again);
      }
      if (again.verdict() != failure.verdict() ||
          (again.verdict() == Verdict::wrong_answer &&
           again.wrong().outcome.actual != failure.wrong().outcome.actual)) {
        failure.when_asked_again = again.wrong().outcome;
        break;
      }
    }
    return failure;
  }

  /// Saves the failure, so that nothing is lost if the run is cut short.
  void record(const Failure& failure) {
    // A program's file holds just the puzzle, so that it can be the program's input.
    const Failure on_disk = saved(
        checker_.suspect.runs_in_own_process ? wrong_call_alone(failure) : failure, options_.out);
    findings_.failure = failure;
    findings_.failure->file = on_disk.file;
    findings_.failure->why_not_saved = on_disk.why_not_saved;
    findings_.failure->is_newly_saved = on_disk.is_newly_saved;
  }

  void check_answer_files() {
    for (const SavedCase& one : plan_.saved.cases) {
      if (!one.answer || *one.answer == checker_.trusted(one.puzzle).answer ||
          options_.interrupted()) {
        continue;
      }
      const int answer = reference_answer(one.puzzle);
      if (answer != checker_.trusted(one.puzzle).answer) {
        throw HarnessError("its solver and its reference disagree on " + to_digits(one.puzzle));
      }
      findings_.wrong_answer_files.emplace_back(&one, answer);
    }
  }

  // Making it small.

  /// A program is charged only its own time, since its cause depends on how far it is shrunk.
  [[nodiscard]] ShrinkBudget shrink_budget() const {
    return {.runs = options_.shrink_runs,
            .out_of_time =
                [this, stopwatch = Stopwatch(), before = program_seconds_.load()] {
                  const double seconds = checker_.suspect.runs_in_own_process
                                             ? program_seconds_ - before
                                             : stopwatch.seconds();
                  return seconds >= options_.shrink_seconds || options_.interrupted();
                },
            .on_run = [this](std::int64_t runs) { options_.on_progress("shrinking", runs); }};
  }

  /// Finding these takes up to a second, which only pays with a slow suspect and a sparse puzzle.
  static std::vector<Puzzle> first_candidates_for(const Failure& failure) {
    const Call& wrong = failure.wrong();
    const bool pays = failure.calls.size() == 1 && wrong.ability == Ability::answer &&
                      failure.verdict() == Verdict::wrong_answer && wrong.outcome.seconds > 0.1 &&
                      wrong.puzzle.open_cells() <= cube_cells / 2;
    return pays ? routes_behind(wrong.puzzle, wrong.outcome.answer) : std::vector<Puzzle>();
  }

  /// If it fails only after earlier calls, this saves that sequence instead and returns true.
  bool record_as_sequence(const Failure& failure, const ShrinkBudget& budget) {
    std::optional<Failure> sequence =
        fresh_ ? as_sequence(failure, history_, *fresh_, budget.out_of_time) : std::nullopt;
    if (!sequence) return false;
    sequence->when_asked_again = failure.when_asked_again;
    // The puzzle alone would pass when it is replayed.
    const Failure alone = findings_.failure.value();
    record(with_reference_answer(*sequence));
    remove_superseded(alone, *findings_.failure);
    return true;
  }

  // A suspect in this process can remember its calls, and can take the process down with it.

  void watch_this_process() {
    fresh_.emplace(checker_);
    checker_.history = &history_;
    checker_.watchdog =
        &watchdog_.emplace(options_.hang_seconds, options_.hang_seconds.is_given() ? 0 : 200);
    checker_.on_fatal = [this](const Failure& fatal) {
      record(with_reference_answer(fatal.has_other_calls() ? fatal : wrong_call_alone(fatal)));
      record_as_sequence(fatal, shrink_budget());
      const Failure& failure = findings_.failure.value();
      const std::string where =
          failure.file.empty() ? "" : "saved     " + printable(failure.file.string()) + '\n';
      write_all(STDERR_FILENO,
                std::string(name_of(failure.verdict())) + ": the process must end.\n" +
                    describe(failure) + where,
                "standard error");
    };
  }

  [[nodiscard]] Suspect watched_suspect() const {
    Suspect suspect = checker_.suspect;
    suspect.run = [this](const Puzzle& puzzle, const Cancelled& cancelled) {
      return checker_.make({.puzzle = puzzle}, cancelled).outcome;
    };
    return suspect;
  }

  const Plan& plan_;
  const RunOptions& options_;
  Suspect suspect_;
  Checker checker_;
  Search search_;
  Findings findings_;
  std::atomic<double> program_seconds_ = 0;
  History history_;
  std::optional<FreshProcess> fresh_;
  std::optional<Watchdog> watchdog_;
};

}  // namespace

Report run_verification(const Suspect& suspect, RunOptions options) {
  if (!suspect.run) throw std::invalid_argument("the suspect has no `run` function");
  if (options.cases < 1 || options.jobs < 1 || !(options.seconds > 0) ||
      !(options.hang_seconds > 0)) {
    throw std::invalid_argument("cases, jobs, seconds and hang_seconds must be above 0");
  }
  if (!options.interrupted) options.interrupted = [] { return false; };
  if (!options.on_progress) options.on_progress = [](std::string_view, std::int64_t) {};

  const Plan plan(suspect, options);
  return report_of(Investigation(suspect, plan, options).run(), plan, suspect, options);
}

Report verify(const Suspect& suspect, const VerifyOptions& options) {
  return run_verification(suspect, {options});
}

std::vector<std::string> detail::properties_for(const Suspect& suspect,
                                                const VerifyOptions& options) {
  std::vector<std::string> names;
  for (const PlannedProperty& one : plan_properties(suspect, options)) {
    if (!one.lacking) names.push_back(one.property->name);
  }
  return names;
}

}  // namespace mazecheck
