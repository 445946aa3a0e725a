// Takes the plan's cases through the checker, on several threads, until one fails.
#pragma once

#include <atomic>

#include "base/stopwatch.hpp"
#include "verify/run/tally.hpp"

namespace mazecheck {

class Search {
 public:
  /// If it `may_overrun`, the cases that a pass needs are tried even after the time is up.
  Search(const Plan& plan, const Checker& checker, Tally& tally, bool may_overrun);

  /// Goes on from the last failure. Results are taken in order, so that the next failure is the
  /// same with any number of jobs. Returns nothing once the cases or the time are used up.
  std::optional<Failure> next_failure();

  /// Steps back to the last failure, and goes on from there with one job.
  void retry_alone();

  /// From now on, only the puzzles for which this holds are tried.
  void keep_to(std::function<bool(const Puzzle&)> is_wanted) { is_wanted_ = std::move(is_wanted); }

 private:
  struct Task {
    std::int64_t index;
    Slot slot;
    /// The time after which it is not started.
    double deadline;
    /// Empty if it was passed over, or not finished.
    std::optional<Checked> checked{};
    bool is_passed_over = false;
    double seconds = 0;
  };
  using Batch = std::vector<Task>;

  Batch next_batch(std::int64_t& index, std::int64_t& cases) const;
  Batch work_on(Batch batch);

  const Plan& plan_;
  const Checker& checker_;
  Tally& tally_;
  bool may_overrun_;
  int jobs_;
  Stopwatch stopwatch_;
  std::function<bool(const Puzzle&)> is_wanted_;
  std::int64_t next_index_ = 0;
  std::int64_t retried_index_ = -1;
  /// Tasks after this one are cancelled, since an earlier one has failed.
  std::atomic<std::int64_t> last_wanted_ = 0;
};

}  // namespace mazecheck
