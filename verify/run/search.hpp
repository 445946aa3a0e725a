// Takes the plan's cases through the checker, on several threads, until one fails.
#pragma once

#include <map>
#include <set>

#include "base/stopwatch.hpp"
#include "verify/run/plan.hpp"

namespace mazecheck {

/// The counts of the cases that have been checked.
struct Tally {
  struct Slowest {
    Exchange exchange;
    PlannedCase origin;
  };

  std::int64_t cases = 0;
  /// What the run is to reach: the budget's cases, or more for a quick program.
  std::int64_t wanted_cases = 0;
  /// The cases that RC_PRE discarded. They count nowhere else.
  std::int64_t discarded = 0;
  std::map<const Property*, PropertyResult> properties;
  std::map<int, std::int64_t> answers;
  std::optional<Slowest> slowest;
  /// The slowest call, in processor time where that is known, or else in wall time.
  double slowest_cpu_seconds = 0;
  std::optional<std::int64_t> peak_memory_bytes;
  /// Over all calls: the processor time, and the least time that one took.
  double cpu_seconds = 0;
  double fastest_seconds = std::numeric_limits<double>::infinity();

  /// These three count only the cases that passed.
  std::int64_t right_cases = 0;
  double slowest_right_seconds = 0;
  std::set<const CorpusEntry*> right_corpus_puzzles;

  /// `seconds` is what the whole check took.
  void add(const PlannedCase& planned, const CaseResult& result, double seconds);

  /// As in RapidCheck, a run gives up once it has discarded ten times the cases that it wants.
  [[nodiscard]] bool has_discarded_too_many(const Budget& budget) const {
    return discarded > 10 * budget.cases;
  }
};

/// A function gets a judge's stack. An outside program has a stack of its own.
inline void on_stack_for(const Callee& callee, const std::function<void()>& work) {
  callee.is_in_this_process() ? on_large_stack(work) : work();
}

class Search {
 public:
  Search(const Plan& plan, const Checker& checker, const RunOptions& options)
      : plan_(plan), checker_(checker), options_(options) {
    tally_.wanted_cases = plan.budget.cases;
  }

  /// Goes on from the last failure. Results are taken in the plan's order, so that the next failure
  /// is the same with any number of jobs. Returns nothing once the budget is spent.
  std::optional<Failure> next_failure();

  [[nodiscard]] const Tally& tally() const { return tally_; }

  /// If set, the puzzles for which it is false are skipped.
  std::function<bool(const Puzzle&)> is_wanted;

 private:
  struct Task {
    std::int64_t index;
    PlannedCase planned;
    /// If this and the next two are all unset, the task was cancelled or ran out of time.
    std::optional<CaseResult> result{};
    bool is_skipped = false;
    std::exception_ptr error{};
    double seconds = 0;
  };

  [[nodiscard]] std::vector<Task> next_tasks(bool is_last_stage) const;
  [[nodiscard]] bool earns_more_cases() const;
  [[nodiscard]] bool runs_alone(const PlannedCase& planned) const;
  void run_all(std::vector<Task>& tasks);
  void run(Task& task, const Cancelled& cancelled) const;

  const Plan& plan_;
  const Checker& checker_;
  const RunOptions& options_;
  Stopwatch stopwatch_;
  Tally tally_;
  /// The first case that is not in the tally.
  std::int64_t next_index_ = 0;
  /// The cases that `is_wanted` has turned down.
  std::int64_t skipped_cases_ = 0;
};

}  // namespace mazecheck
