#include "verify/run/search.hpp"

#include <algorithm>
#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <deque>
#include <future>

#include "verify/run/verify.hpp"

namespace mazecheck {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// Batches wait in line for the workers, so that one slow case does not leave the others idle.
constexpr int waiting_batches = 16;

}  // namespace

Search::Search(const Plan& plan, const Checker& checker, Tally& tally, bool may_overrun)
    : plan_(plan),
      checker_(checker),
      tally_(tally),
      may_overrun_(may_overrun),
      jobs_(checker.options.jobs) {}

std::optional<Failure> Search::next_failure() {
  last_wanted_ = std::numeric_limits<std::int64_t>::max();
  boost::asio::thread_pool workers(jobs_);
  std::deque<std::future<Batch>> pending;
  std::int64_t planned_index = next_index_;
  std::int64_t planned_cases = tally_.cases();
  for (;; pending.pop_front()) {
    while (std::ssize(pending) < jobs_ + waiting_batches) {
      Batch batch = next_batch(planned_index, planned_cases);
      if (batch.empty()) break;
      std::packaged_task<Batch()> work(std::bind_front(&Search::work_on, this, std::move(batch)));
      pending.push_back(boost::asio::post(workers, std::move(work)));
    }
    if (pending.empty()) return std::nullopt;
    for (const Task& task : pending.front().get()) {
      if (!task.checked && !task.is_passed_over) return std::nullopt;
      next_index_ = task.index + 1;
      if (task.is_passed_over) continue;
      tally_.add(task.slot, *task.checked, task.seconds);
      checker_.options.on_progress("checking", tally_.cases());
      if (task.checked->failure) return task.checked->failure;
    }
  }
}

void Search::retry_alone() {
  tally_.take_back_last();
  retried_index_ = --next_index_;
  jobs_ = 1;
}

Search::Batch Search::next_batch(std::int64_t& index, std::int64_t& cases) const {
  const VerifyOptions& options = checker_.options;
  const std::int64_t allowed = plan_.allowed_cases();
  const std::int64_t limit = options.quick_seconds > 0 ? std::max(allowed, full_volume) : allowed;
  // Only a quick suspect gets far, and for that one, handing over single cases would cost too much.
  const auto size = static_cast<std::size_t>(std::clamp<std::int64_t>(index / 1000, 1, 100));
  Batch batch;
  for (; batch.size() < size && (cases < limit || index == retried_index_); ++index) {
    std::optional<Slot> slot = plan_.at(index);
    if (!slot) break;
    if (cases + slot->property->runs > limit) slot->property = &plan_.first_property();
    double deadline = options.seconds;
    if (cases >= allowed) deadline = std::min(deadline, options.quick_seconds);
    if (index == retried_index_ ||
        (may_overrun_ && cases < std::min(allowed, plan_.needed_cases()))) {
      deadline = never;
    }
    cases += slot->property->runs;
    batch.push_back({index, *std::move(slot), deadline});
  }
  return batch;
}

// This runs on a worker.
Search::Batch Search::work_on(Batch batch) {
  const auto want_none_after = [this](std::int64_t index) {
    for (std::int64_t last = last_wanted_;
         index < last && !last_wanted_.compare_exchange_weak(last, index);) {
    }
  };
  for (Task& task : batch) {
    const Cancelled cancelled = [&] {
      return task.index > last_wanted_ || checker_.options.interrupted();
    };
    const double start = stopwatch_.seconds();
    if (start >= task.deadline || cancelled()) break;
    try {
      const Case given = plan_.draw(task.slot);
      task.is_passed_over = is_wanted_ && !is_wanted_(given.puzzle);
      if (task.is_passed_over) continue;
      task.checked = checker_.check(*task.slot.property, given, cancelled);
    } catch (...) {
      want_none_after(task.index);
      throw;
    }
    task.seconds = stopwatch_.seconds() - start;
    if (task.checked->was_cancelled()) task.checked.reset();
    if (!task.checked || task.checked->failure) want_none_after(task.index);
  }
  return batch;
}

}  // namespace mazecheck
