#include "verify/run/search.hpp"

#include <algorithm>
#include <future>

#include "base/errors.hpp"

namespace mazecheck {
namespace {

// Workers may get this far ahead, so that one slow case does not leave the others idle.
constexpr int most_batches_ahead = 16;

}  // namespace

void Tally::add(const PlannedCase& planned, const CaseResult& result, double seconds) {
  const std::optional<Failure>& failure = result.failure;
  const int each = planned.property->answers;
  OfProperty& of_property = properties[planned.property];
  of_property.seconds += seconds;
  if (!failure && result.body.kind == BodyResult::Kind::discarded) {
    discarded += each;
    return;
  }
  const auto counted =
      std::span(result.exchanges).last(std::min<std::size_t>(each, result.exchanges.size()));
  const std::int64_t count = failure ? std::max<std::int64_t>(std::ssize(counted), 1) : each;
  cases += count;
  of_property.cases += count;
  of_property.is_broken |= failure && !failure->assertion.empty();
  if (!failure) right_cases += count;
  if (!failure && planned.entry != nullptr) right_corpus_puzzles.insert(planned.entry);

  for (const Exchange& made : counted) {
    if (!made.call.solves_the_puzzle()) continue;
    const Reply& reply = made.reply;
    const bool is_wrong = failure && failure->wrong && failure->puzzle() == made.call.puzzle;
    if (reply.answer) ++answers[is_wrong ? failure->wrong->expected : *reply.answer];
    if (!is_wrong) slowest_right_seconds = std::max(slowest_right_seconds, reply.seconds);
    if (!slowest || reply.seconds > slowest->exchange.reply.seconds) slowest = {made, planned};
    const double cpu_seconds = std::min(reply.cpu_seconds.value_or(reply.seconds), reply.seconds);
    slowest_cpu_seconds = std::max(slowest_cpu_seconds, cpu_seconds);
    peak_memory_bytes = std::max(peak_memory_bytes, reply.peak_memory_bytes);
  }
}

std::optional<Failure> Search::next_failure() {
  // Each round makes up for the cases that the one before discarded.
  for (;;) {
    const std::int64_t discarded_before = tally_.discarded;
    std::optional<Failure> failure = hand_out_the_rest();
    if (failure || tally_.discarded == discarded_before ||
        tally_.has_discarded_too_many(plan_.budget)) {
      return failure;
    }
  }
}

std::optional<Failure> Search::hand_out_the_rest() {
  last_wanted_ = std::numeric_limits<std::int64_t>::max();
  batches_.clear();
  handed_out_index_ = next_index_;
  handed_out_cases_ = tally_.cases;
  is_exhausted_ = false;

  std::vector<std::future<void>> workers;
  std::optional<Failure> failure;
  std::exception_ptr error;
  try {
    while (std::ssize(workers) < options_.jobs) {
      workers.push_back(std::async(std::launch::async, &Search::work_on_own_stack, this));
    }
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
  for (std::future<void>& worker : workers) worker.get();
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
      has_gap |= !task.result && !task.is_skipped;
      if (has_gap && !(task.result && task.result->failure)) continue;
      next_index_ = task.index + 1;
      if (task.is_skipped) continue;
      tally_.add(task.planned, *task.result, task.seconds);
      options_.on_progress(Step::checking, tally_.cases);
      if (task.result->failure) return task.result->failure;
    }
  }
}

void Search::work_on_own_stack() try {
  on_stack_for(checker_.callee, [this] { work(); });
} catch (...) {
  // There was no room for the stack. This ends the search, or `collect` could wait for ever.
  const std::scoped_lock lock(mutex_);
  is_exhausted_ = true;
  changed_.notify_all();
  throw;
}

void Search::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] {
      return is_exhausted_ ||
             std::ssize(batches_) < (must_run_alone_ ? 1 : options_.jobs + most_batches_ahead);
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
    if (handed_out_cases_ + next->property->answers > budget.most_cases) {
      next->property = plan_.runnable.front();
    }
    must_run_alone_ = next->saved != nullptr && checker_.callee.is_in_this_process();
    batch.push_back({handed_out_index_++, *next, budget.deadline(handed_out_cases_)});
    handed_out_cases_ += next->property->answers;
  }
  return batch;
}

void Search::run(Task& task) {
  const Cancelled cancelled = [&] { return task.index > last_wanted_ || options_.interrupted(); };
  const double start = stopwatch_.seconds();
  try {
    if (start < task.deadline && !cancelled()) {
      const Case values = plan_.draw(task.planned, checker_);
      task.is_skipped = is_wanted && !is_wanted(puzzle_in(values).value_or(Puzzle{}));
      if (task.is_skipped) return;
      const auto& property = *task.planned.property;
      task.result =
          task.planned.saved != nullptr && task.planned.saved->property == &property
              ? checker_.replay(property, values, cancelled)
              : checker_.check(property, values,
                               plan_.simd_target_for(task.planned, checker_.callee), cancelled);
      task.seconds = stopwatch_.seconds() - start;
      if (task.result->is_cancelled()) {
        task.result.reset();
        if (!cancelled()) throw HarnessError("the suspect gave up a case that was not cancelled");
      }
    }
  } catch (...) {
    task.error = std::current_exception();
  }
  if (task.result && !task.result->failure) return;
  const std::scoped_lock lock(mutex_);
  last_wanted_ = std::min<std::int64_t>(last_wanted_, task.index);
  is_exhausted_ = true;
}

}  // namespace mazecheck
