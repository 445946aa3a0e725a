#include "verify/run/investigation.hpp"

#include <fmt/core.h>

#include <mazecheck/solver/text.hpp>
#include <set>

#include "props/checks/properties.hpp"
#include "props/generators/generate.hpp"
#include "props/generators/sketch.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/base/stopwatch.hpp"
#include "verify/run/diagnosis.hpp"
#include "verify/run/store.hpp"

namespace mazecheck {
namespace {

// One rerun would let a program that picks one of two answers at random pass for steady half the
// time. More are made while they are cheap.
constexpr int max_reruns = 10;
constexpr double rerun_seconds = 0.5;

/// Too good an answer and too poor a one come from different bugs.
auto kind_of(const Finding& finding) {
  const Outcome& outcome = finding.outcome;
  const bool too_poor = outcome.verdict == Verdict::wrong_answer &&
                        finding.question == Question::answer &&
                        rank_of(outcome.answer) > rank_of(finding.expected);
  return std::tuple(finding.question, outcome.verdict, too_poor);
}

class Investigation {
 public:
  Investigation(const Suspect& suspect, Oracle oracle, const VerifyOptions& options, Report& report)
      : suspect_(suspect), oracle_(oracle), options_(options), report_(report) {}

  bool run(const Finding& first, std::string_view property, bool may_forgive) {
    property_ = property;
    open_at_first_ = first.puzzle.open_cells();
    const int first_answer = confirmed_answer(first);
    const std::optional<Outcome> otherwise = rerun(first);
    if (may_forgive && otherwise && is_noise(first, *otherwise)) return false;
    record(first, first_answer, otherwise);
    if (otherwise || interrupted()) return true;

    const Finding least = shrunk(first);
    if (least.puzzle != first.puzzle) {
      const int least_answer = confirmed_answer(least);
      const std::optional<Outcome> this_time = rerun(least);
      // Shrinking drives a slow case toward the limit, where it may just get through.
      if (!this_time || least.outcome.verdict != Verdict::timeout) {
        record(least, least_answer, this_time);
      }
    }
    Counterexample& found = report_.counterexample.value();
    found.shrink_runs = shrink_runs_;
    if (least.question == Question::answer && report_.verdict != Verdict::flaky) {
      found.likely_cause = likely_cause(suspect_, least, seen_, options_);
    }
    return true;
  }

 private:
  [[nodiscard]] bool interrupted() const { return options_.interrupted(); }

  static int confirmed_answer(const Finding& finding) {
    const int answer = reference_answer(finding.puzzle);
    if (finding.question == Question::distance || answer == finding.expected) return answer;
    throw HarnessError(fmt::format("the solver answers {} but the reference {} on {}",
                                   finding.expected, answer, to_digits(finding.puzzle)));
  }

  /// Runs the failure again, uncached. Returns the first outcome that differs, if any does.
  std::optional<Outcome> rerun(const Finding& finding) {
    const Stopwatch stopwatch;
    for (int runs = 0; runs < max_reruns && stopwatch.seconds() < rerun_seconds; ++runs) {
      options_.on_progress("confirming", runs);
      Outcome again = ask_again(finding);
      if (again.verdict == Verdict::inconclusive) {
        report_.notes.emplace_back("The run was interrupted before this failure was confirmed.");
        break;
      }
      const bool same_answer =
          again.verdict != Verdict::wrong_answer || again.actual == finding.outcome.actual;
      if (again.verdict != finding.outcome.verdict || !same_answer) return again;
    }
    return std::nullopt;
  }

  Outcome ask_again(const Finding& finding) {
    if (finding.question == Question::answer) {  // Spares the oracle, which may be the reference.
      Outcome outcome = suspect_.run(finding.puzzle, options_.interrupted);
      if (outcome.verdict == Verdict::pass && outcome.answer != finding.expected) {
        outcome.verdict = Verdict::wrong_answer;
      }
      return outcome;
    }
    const std::optional<Finding> again =
        ask(finding.question, finding.puzzle, options_.interrupted);
    return again ? again->outcome : Outcome{.actual = "a right result"};
  }

  std::optional<Finding> ask(Question question, const Puzzle& puzzle, const Cancelled& cancelled) {
    Trial trial(suspect_, oracle_, false, cancelled);
    std::optional<Finding> finding = direct_check(question).try_on(trial, puzzle);
    for (const Observation& observation : trial.observations()) seen_.push_back(observation);
    return finding;
  }

  /// Whether the case, run alone, is slow enough that a busy machine explains its time-out.
  [[nodiscard]] bool is_noise(const Finding& finding, const Outcome& again) const {
    return finding.outcome.verdict == Verdict::timeout &&
           again.seconds * 4 * options_.jobs >= finding.outcome.seconds;
  }

  Finding shrunk(const Finding& first) {
    const Stopwatch stopwatch;
    const auto out_of_time = [&] {
      return stopwatch.seconds() >= options_.shrink_seconds || interrupted();
    };
    const bool too_poor = std::get<bool>(kind_of(first));
    Finding least = first;
    std::set<Puzzle> asked;
    const auto still_fails = [&](const Puzzle& puzzle) {
      // No answer is poorer than -1, so most cuts of a route need no run of the suspect.
      if (too_poor && !suspect_.check_against_reference && oracle_(puzzle) == no_route) {
        return false;
      }
      // A puzzle that failed before was taken, and every later candidate is simpler than it.
      if (!asked.insert(puzzle).second) return false;
      options_.on_progress("shrinking", ++shrink_runs_);
      std::optional<Finding> finding = ask(first.question, puzzle, out_of_time);
      if (!finding || kind_of(*finding) != kind_of(first)) return false;
      least = *std::move(finding);
      return true;
    };
    const auto out_of_budget = [&] {
      return shrink_runs_ >= options_.shrink_runs || out_of_time();
    };
    shrink(first.puzzle, still_fails, out_of_budget);
    if (out_of_budget()) {
      report_.notes.emplace_back("Shrinking was cut short; a smaller puzzle may fail too.");
    }
    return least;
  }

  void record(const Finding& finding, int answer, const std::optional<Outcome>& otherwise) {
    report_.verdict = otherwise ? Verdict::flaky : finding.outcome.verdict;
    Counterexample& found = report_.counterexample.emplace(Counterexample{
        .property = std::string(property_),
        .puzzle = finding.puzzle,
        .expected = finding.expected,
        .actual = finding.outcome.actual,
        .detail = otherwise ? "run again on the same puzzle, it gave " + otherwise->actual
                            : finding.detail,
        .errors = finding.outcome.errors,
        .open_cells_before_shrinking = open_at_first_});
    Solution solution = plainest_solution(finding.puzzle);
    if (finding.question != Question::distance && solution.answer == answer &&
        !solution_fault(finding.puzzle, solution)) {
      found.solution = std::move(solution);
    }
    if (options_.out.empty()) return;
    try {
      found.file = save_failure(options_.out, finding.puzzle, answer);
      found.replay = options_.replay_command(found.file, direct_check(finding.question).name);
    } catch (const std::system_error& error) {
      report_.notes.push_back(fmt::format("The failure was not saved: {}.", error.what()));
    }
  }

  const Suspect& suspect_;
  Oracle oracle_;
  const VerifyOptions& options_;
  Report& report_;
  std::string_view property_;
  std::vector<Observation> seen_;
  int open_at_first_ = 0;
  std::int64_t shrink_runs_ = 0;
};

}  // namespace

bool investigate(const Finding& finding, std::string_view property, bool may_forgive,
                 const Suspect& suspect, Oracle oracle, const VerifyOptions& options,
                 Report& report) {
  return Investigation(suspect, oracle, options, report).run(finding, property, may_forgive);
}

}  // namespace mazecheck
