#include "verify/run/search.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"

namespace mazecheck {
namespace {

// The threads wait for one another after this many cases, whose results are then counted.
constexpr std::size_t most_tasks = 4096;

// A program's cases are doubled until it has used this much processor time.
constexpr double cheap_cpu_seconds = 20;

}  // namespace

void Tally::add(const PlannedCase& planned, const CaseResult& result, double seconds) {
  const std::optional<Failure>& failure = result.failure;
  const int each = planned.property->answers;
  PropertyResult& of_property = properties[planned.property];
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
  if (failure && !failure->assertion.empty()) of_property.passed = false;
  if (!failure) right_cases += count;
  if (!failure && planned.entry != nullptr) right_corpus_puzzles.insert(planned.entry);

  for (const Exchange& made : counted) {
    if (!made.call.solves_the_puzzle()) continue;
    const Reply& reply = made.reply;
    const bool is_wrong = failure && failure->wrong && failure->puzzle() == made.call.puzzle;
    if (reply.answer) ++answers[is_wrong ? failure->wrong->expected : *reply.answer];
    if (!is_wrong) slowest_right_seconds = std::max(slowest_right_seconds, reply.seconds);
    if (!slowest || reply.seconds > slowest->exchange.reply.seconds) slowest = {made, planned};
    const double used = run_behind(reply).cpu_seconds.value_or(reply.seconds);
    cpu_seconds += used;
    fastest_seconds = std::min(fastest_seconds, reply.seconds);
    slowest_cpu_seconds = std::max(slowest_cpu_seconds, std::min(used, reply.seconds));
    peak_memory_bytes = std::max(peak_memory_bytes, run_behind(reply).peak_memory_bytes);
  }
}

std::optional<Failure> Search::next_failure() {
  bool is_last_stage = !options_.goes_on_if_quick || plan_.is_replay;
  while (!tally_.has_discarded_too_many(plan_.budget)) {
    std::vector<Task> tasks = next_tasks(is_last_stage);
    if (tasks.empty()) {
      if (is_last_stage) break;
      is_last_stage = !earns_more_cases();
      if (!is_last_stage) tally_.wanted_cases += tally_.wanted_cases - plan_.budget.saved_cases;
      continue;
    }
    run_all(tasks);

    // After a case that did not run, later ones no longer count toward a pass. A failure does.
    bool has_gap = false;
    for (const Task& task : tasks) {
      if (task.error) std::rethrow_exception(task.error);
      has_gap |= !task.result && !task.is_skipped;
      if (has_gap && !(task.result && task.result->failure)) continue;
      next_index_ = task.index + 1;
      if (task.is_skipped) {
        skipped_cases_ += task.planned.property->answers;
        continue;
      }
      tally_.add(task.planned, *task.result, task.seconds);
      if (task.result->failure) return task.result->failure;
    }
    if (has_gap) break;
  }
  return std::nullopt;
}

// A busy machine must not change how much is checked, so wall time is not counted. A program that
// sleeps uses no processor time, but even its fastest run shows it.
bool Search::earns_more_cases() const {
  const double cost =
      std::max(tally_.cpu_seconds, tally_.fastest_seconds * static_cast<double>(tally_.cases));
  return !is_wanted && cost < cheap_cpu_seconds && tally_.wanted_cases < most_cases_if_quick;
}

std::vector<Search::Task> Search::next_tasks(bool is_last_stage) const {
  std::vector<Task> tasks;
  std::int64_t room = tally_.wanted_cases - tally_.cases - skipped_cases_;
  for (std::int64_t index = next_index_; tasks.size() < most_tasks && room > 0; ++index) {
    std::optional<PlannedCase> next = plan_.at(index);
    if (!next || (!tasks.empty() && runs_alone(tasks[0].planned) != runs_alone(*next))) break;
    if (next->property->answers > room) {
      if (!is_last_stage) break;
      next->property = plan_.runnable.front();  // It asks for one answer, and so ends on the count.
    }
    room -= next->property->answers;
    tasks.push_back({index, *next});
  }
  return tasks;
}

// A call from another thread would change a saved sequence.
bool Search::runs_alone(const PlannedCase& planned) const {
  return planned.saved != nullptr && checker_.callee.is_in_this_process();
}

void Search::run_all(std::vector<Task>& tasks) {
  // The cases after this one are cancelled.
  std::atomic<std::size_t> last_wanted = SIZE_MAX;
  std::int64_t cases = tally_.cases;
  std::mutex mutex;
  const auto work = [&](std::size_t place) {
    Task& task = tasks[place];
    run(task, [&] { return place > last_wanted || options_.interrupted(); });
    const std::scoped_lock lock(mutex);
    if (task.result && !task.result->failure) {
      options_.on_progress(Step::checking, cases += task.planned.property->answers);
    } else if (!task.is_skipped && place < last_wanted) {
      last_wanted = place;
    }
  };
  in_parallel(tasks.size(), runs_alone(tasks[0].planned) ? 1 : options_.jobs, work,
              std::bind_front(on_stack_for, std::cref(checker_.callee)));
}

void Search::run(Task& task, const Cancelled& cancelled) const try {
  const double start = stopwatch_.seconds();
  if (start >= plan_.budget.seconds || cancelled()) return;
  const PlannedCase& planned = task.planned;
  const Case values = plan_.draw(planned, checker_);
  task.is_skipped = is_wanted && !is_wanted(puzzle_in(values).value_or(Puzzle{}));
  if (task.is_skipped) return;
  task.result = planned.saved != nullptr && planned.saved->property == planned.property
                    ? checker_.replay(*planned.property, values, planned.saved->puzzle, cancelled)
                    : checker_.check(*planned.property, values,
                                     plan_.simd_target_for(planned, checker_.callee), cancelled);
  task.seconds = stopwatch_.seconds() - start;
  if (!task.result->is_cancelled()) return;
  task.result.reset();
  if (!cancelled()) throw HarnessError("the suspect gave up a case that was not cancelled");
} catch (...) {
  task.error = std::current_exception();
}

}  // namespace mazecheck
