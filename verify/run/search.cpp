#include "verify/run/search.hpp"

#include <algorithm>

#include "base/errors.hpp"

namespace mazecheck {
namespace {

// Workers may get this far ahead, so that one slow case does not leave the others idle.
constexpr int most_batches_ahead = 16;

}  // namespace

void Tally::add(const PlannedCase& planned, const Checked& checked, double seconds) {
  const std::optional<Failure>& failure = checked.failure;
  const auto calls = std::span(checked.calls)
                         .last(std::min<std::size_t>(planned.check->cases, checked.calls.size()));
  const std::int64_t count = failure ? std::ssize(calls) : planned.check->cases;
  cases += count;
  if (checked.is_discarded) return;

  OfProperty& of_property = properties[planned.check->property];
  of_property.cases += count;
  of_property.seconds += seconds;
  of_property.is_broken |= failure && !failure->assertion.empty();
  if (!failure) right_cases += count;
  if (!failure && planned.entry != nullptr) right_corpus_puzzles.insert(planned.entry);

  for (const Call& call : calls) {
    if (!call.solves_the_puzzle()) continue;
    const Outcome& outcome = call.outcome;
    const bool is_wrong = failure && failure->puzzle() == call.puzzle;
    if (outcome.verdict == Verdict::pass) ++answers[is_wrong ? failure->expected : outcome.answer];
    if (!is_wrong) slowest_right_seconds = std::max(slowest_right_seconds, outcome.seconds);
    if (!slowest || outcome.seconds > slowest->call.outcome.seconds) slowest = {call, planned};
    const double cpu_seconds = outcome.cpu_seconds > 0 ? outcome.cpu_seconds : outcome.seconds;
    slowest_cpu_seconds = std::max(slowest_cpu_seconds, std::min(cpu_seconds, outcome.seconds));
    peak_memory_bytes = std::max(peak_memory_bytes, outcome.peak_memory_bytes);
  }
}

std::optional<Failure> Search::next_failure() {
  last_wanted_ = std::numeric_limits<std::int64_t>::max();
  batches_.clear();
  handed_out_index_ = next_index_;
  handed_out_cases_ = tally_.cases;
  is_exhausted_ = false;

  std::vector<std::thread> workers;
  std::optional<Failure> failure;
  std::exception_ptr error;
  try {
    while (std::ssize(workers) < jobs) workers.emplace_back(&Search::work, this);
    failure = collect();
  } catch (...) {
    error = std::current_exception();
  }
  {
    const std::scoped_lock lock(mutex_);
    last_wanted_ = -1;
    is_exhausted_ = true;
  }
  changed_.notify_all();
  std::ranges::for_each(workers, &std::thread::join);
  if (error) std::rethrow_exception(error);
  return failure;
}

std::optional<Failure> Search::collect() {
  // After a case that did not run, later ones no longer count toward a pass. A failure still does.
  for (bool has_gap = false;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return batches_.empty() ? is_exhausted_ : !batches_.front().empty(); });
    if (batches_.empty()) return std::nullopt;
    const Batch batch = std::move(batches_.front());
    batches_.pop_front();
    lock.unlock();
    changed_.notify_all();

    for (const Task& task : batch) {
      if (task.error) std::rethrow_exception(task.error);
      has_gap |= !task.checked && !task.is_skipped;
      if (has_gap && !(task.checked && task.checked->failure)) continue;
      next_index_ = task.index + 1;
      if (task.is_skipped) continue;
      tally_.add(task.planned, *task.checked, task.seconds);
      options_.on_progress("checking", tally_.cases);
      if (task.checked->failure) return task.checked->failure;
    }
  }
}

void Search::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] {
      return is_exhausted_ ||
             std::ssize(batches_) < (must_run_alone_ ? 1 : jobs + most_batches_ahead);
    });
    if (is_exhausted_) return;
    Batch batch = next_batch();
    is_exhausted_ = batch.empty();
    if (!is_exhausted_) {
      Batch& place = batches_.emplace_back();
      lock.unlock();
      for (Task& task : batch) run(task);
      lock.lock();
      place = std::move(batch);
    }
    changed_.notify_all();
  }
}

Search::Batch Search::next_batch() {
  const Budget& budget = plan_.budget;
  // Only a quick suspect gets far, and for that one, handing over single cases would cost too much.
  const std::int64_t size = std::clamp<std::int64_t>(handed_out_index_ / 1000, 1, 200);
  Batch batch;
  while (std::ssize(batch) < size && handed_out_cases_ < budget.most_cases) {
    std::optional<PlannedCase> next = plan_.at(handed_out_index_);
    if (!next) break;
    // If this property would go past the limit, the first property takes its place.
    if (handed_out_cases_ + next->check->cases > budget.most_cases) {
      next->check = plan_.runnable.front();
    }
    must_run_alone_ = next->saved != nullptr && !checker_.suspect.runs_in_own_process;
    batch.push_back({handed_out_index_++, *next, budget.deadline(handed_out_cases_)});
    handed_out_cases_ += next->check->cases;
  }
  return batch;
}

void Search::run(Task& task) {
  const Cancelled cancelled = [&] { return task.index > last_wanted_ || options_.interrupted(); };
  const double start = stopwatch_.seconds();
  try {
    if (start < task.deadline && !cancelled()) {
      const Case given = plan_.draw(task.planned, checker_);
      task.is_skipped = is_wanted && !is_wanted(given.puzzle);
      if (task.is_skipped) return;
      task.checked = checker_.check(*task.planned.check->property, given, cancelled);
      task.seconds = stopwatch_.seconds() - start;
      if (task.checked->is_cancelled) {
        task.checked.reset();
        if (!cancelled()) throw HarnessError("the suspect gave up a case that was not cancelled");
      }
    }
  } catch (...) {
    task.error = std::current_exception();
  }
  if (task.checked && !task.checked->failure) return;
  const std::scoped_lock lock(mutex_);
  last_wanted_ = std::min<std::int64_t>(last_wanted_, task.index);
  is_exhausted_ = true;
}

}  // namespace mazecheck
