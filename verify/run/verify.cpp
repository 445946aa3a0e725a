#include "verify/run/verify.hpp"

#include <unistd.h>

#include "base/escape.hpp"
#include "base/files.hpp"
#include "props/puzzles/cell_set.hpp"
#include "verify/run/result.hpp"

namespace mazecheck {
namespace {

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

/// Finding these takes up to a second, which only pays with a slow suspect and a sparse puzzle.
std::vector<Puzzle> smaller_puzzles_behind(const WrongCall& wrong) {
  const bool pays = wrong.reply.answer && wrong.reply.seconds > 0.1 &&
                    wrong.call.puzzle.open_cells() <= cube_cells / 2;
  return pays ? routes_behind(wrong.call.puzzle, *wrong.reply.answer) : std::vector<Puzzle>();
}

class Run {
 public:
  Run(const Callee& callee, const Oracle& oracle, const Plan& plan, const RunOptions& options)
      : plan_(plan),
        options_(options),
        callee_(metered(callee)),
        investigation_(investigation_options()),
        isolation_(callee, isolation_options(callee)),
        // --property asks for that property alone.
        checker_{callee_, oracle, oracle.trusts_solver && options.property.empty(), isolation_},
        search_(plan, checker_, options) {
    if (oracle.trusts_solver) investigation_.guess_smaller = smaller_puzzles_behind;
  }

  RunResult result() {
    const Stopwatch stopwatch;
    try {
      check_answer_files();
      if (const std::optional<Failure> failure = most_telling_failure()) follow(*failure);
    } catch (const StartError& error) {
      result_.start_error = error;
    } catch (const std::exception& error) {
      result_.harness_error = error.what() + std::string(".");
    }
    result_.tally = search_.tally();
    result_.seconds = stopwatch.seconds();
    result_.interrupted = options_.interrupted();
    return result_;
  }

 private:
  /// A time-out says nothing about the suspect's answers, so the search goes on past one.
  std::optional<Failure> most_telling_failure() {
    std::optional<Failure> first = search_.next_failure();
    if (!first || !first->is_time_out()) return first;
    save_at_once(checker_, failure_of_one_call(*first->wrong), investigation_);
    if (std::optional<Failure> other = failure_on_cheaper_puzzles(first->puzzle())) {
      result_.also_slow_on = first->puzzle();
      return other;
    }
    // Each step of shrinking a time-out takes the whole limit. So it is only done if the case took
    // over 20 times as long as any right one.
    investigation_.shrinks_time_outs =
        first->wrong->reply.seconds > 20 * search_.tally().slowest_right_seconds;
    return first;
  }

  std::optional<Failure> failure_on_cheaper_puzzles(Puzzle too_slow) {
    // A program that reads 0 as open is slow on sparse puzzles. It sees an all-open puzzle as
    // blocked, so that one shows its wrong answer quickly.
    if (too_slow.open_cells() < cube_cells / 2 && !plan_.is_replay && plan_.compares_answers()) {
      const Case all_open = case_around(agreement_property(), {cube_of(all_cells)}, 0);
      auto failure =
          checker_.check(agreement_property(), all_open, 0, options_.interrupted).failure;
      if (failure && !failure->is_time_out()) return failure;
    }
    for (int time_outs = 1; time_outs < most_time_outs; ++time_outs) {
      search_.is_wanted = [most = naive_cost(too_slow) / 2](const Puzzle& puzzle) {
        return naive_cost(puzzle) <= most;
      };
      std::optional<Failure> next = search_.next_failure();
      if (!next || !next->is_time_out()) return next;
      too_slow = next->puzzle();
    }
    return std::nullopt;
  }

  void follow(const Failure& failure) {
    const Finding finding = investigate(checker_, failure, investigation_);
    if (!finding.wrong) {
      result_.harness_error = finding.property->name + " fails.\n" + text_of(finding);
      return;
    }
    result_.finding = finding;
    if (finding.has_timed_out_too) result_.also_slow_on = finding.puzzle();
    // The experiments take the built-in solver's word for the right answers.
    if (!checker_.oracle.trusts_solver || finding.wrong->call.question != Question::answer ||
        finding.is_time_out() || finding.when_asked_again || finding.needs_earlier_calls) {
      return;
    }
    Callee watched = checker_.callee;
    watched.ask = [this, runs = 0](const Call& call, const Cancelled& cancelled) mutable {
      options_.on_progress(Step::explaining, ++runs);
      return checker_.ask({nullptr, nullptr, call}, cancelled).reply;
    };
    result_.cause =
        explain(watched, *finding.wrong, {options_.explain_seconds, investigation_.interrupted});
  }

  void check_answer_files() {
    for (const SavedCase& one : plan_.saved.cases) {
      if (!one.answer || options_.interrupted()) continue;
      const int expected = checker_.oracle.solve(one.puzzle).answer;
      if (*one.answer == expected) continue;
      if (reference_answer(one.puzzle) != expected) {
        throw HarnessError("its oracle and its reference disagree on " + to_digits(one.puzzle));
      }
      result_.wrong_answer_files.emplace_back(&one, expected);
    }
  }

  [[nodiscard]] std::string text_of(const Finding& finding) const {
    const std::string file = printable(finding.saved.path.string());
    return describe(finding, checker_.callee) + (file.empty() ? "" : "saved     " + file + '\n');
  }

  /// Counts an outside program's own time. If the program is gone by the time that its failure is
  /// being shrunk, the failure stands, and the rest is cut short.
  Callee metered(Callee callee) {
    if (callee.is_in_this_process()) return callee;
    callee.ask = [this, ask = callee.ask](const Call& call, const Cancelled& cancelled) -> Reply {
      try {
        Reply reply = ask(call, cancelled);
        program_seconds_ += reply.seconds;
        return reply;
      } catch (const StartError&) {
        if (!is_shrinking_) throw;
        is_gone_ = true;
        return {.verdict = Verdict::inconclusive};
      }
    };
    return callee;
  }

  InvestigationOptions investigation_options() {
    InvestigationOptions options{
        .folder = options_.out,
        .shrink_runs = options_.shrink_runs,
        .shrink_seconds = options_.shrink_seconds,
        .interrupted = [this] { return is_gone_ || options_.interrupted(); },
        .on_confirming = [this] { options_.on_progress(Step::confirming, 0); },
        .on_shrinking =
            [this](std::int64_t runs) {
              is_shrinking_ = true;
              options_.on_progress(Step::shrinking, runs);
            }};
    if (callee_.is_in_this_process()) return options;
    // The cause that is reported depends on how far a failure is shrunk, and a busy machine must
    // not change that.
    options.clock = [this] { return program_seconds_.load(); };
    options.saves_bare_puzzle = true;  // So that the file can be the program's input.
    return options;
  }

  Isolation::Options isolation_options(const Callee& callee) {
    Isolation::Options options{.seed = options_.seed};
    if (options_.hang_seconds > 0) options = {options_.seed, options_.hang_seconds, 0};
    if (!callee.is_in_this_process()) return options;
    options.on_fatal = [this](const std::vector<Running>& stuck, const Reply& reply) {
      for (const Finding& finding : investigate_fatal(checker_, stuck, reply, investigation_)) {
        write_all(
            STDERR_FILENO,
            std::string(name_of(reply.verdict)) + ": the process must end.\n" + text_of(finding),
            "standard error");
      }
    };
    return options;
  }

  const Plan& plan_;
  const RunOptions& options_;
  std::atomic<double> program_seconds_ = 0;
  bool is_shrinking_ = false;
  bool is_gone_ = false;
  Callee callee_;
  InvestigationOptions investigation_;
  Isolation isolation_;
  Checker checker_;
  Search search_;
  RunResult result_;
};

}  // namespace

Report run_verification(Callee callee, const RunOptions& options, const Oracle& oracle) {
  if (options.cases < 0 || options.jobs < 1 || !(options.seconds > 0) ||
      !(options.hang_seconds >= 0)) {
    throw std::invalid_argument("cases, jobs, seconds and hang_seconds must be above 0");
  }
  if (options.jobs > 1) callee.abilities.insert(Ability::threads);
  const Plan plan(callee, oracle, options);
  RunResult result;
  on_stack_for(callee, [&] { result = Run(callee, oracle, plan, options).result(); });
  return report_of(result, plan, callee.name, options);
}

}  // namespace mazecheck
