// The thread that notices a hang, and that reports a hang or a death.
#include <algorithm>

#include "base/process.hpp"
#include "base/stopwatch.hpp"
#include "props/isolation/state.hpp"

namespace mazecheck {
namespace {

constexpr std::chrono::duration<double> tick(0.005);

Reply reply_of_death(int cause) {
  return {.verdict = Verdict::crash,
          .actual = cause == by_exit        ? "a call of exit(), where it must return its answer"
                    : cause == by_sanitizer ? "a sanitizer's report"
                                            : killed_by(cause)};
}

Reply reply_of_hang(double seconds) {
  return {.verdict = Verdict::timeout,
          .actual = "still running after " + std::to_string(static_cast<int>(seconds)) + " s",
          .seconds = seconds};
}

/// How long one thread's present call has taken. It is counted in the watchdog's ticks, so that a
/// stop in a debugger does not count, and neither does waiting for a processor.
struct CallAge {
  std::uint64_t steps = 0;
  int ticks = 0;
  double waited_before = 0;
  double seconds = 0;

  void count_tick(pid_t thread) {
    const double waited = seconds_waiting("/proc/self/task/" + std::to_string(thread));
    if (ticks++ == 0) waited_before = waited;
    seconds = ticks * tick.count() - (waited - waited_before);
  }
};

void report_death_to(Isolation::State& state) {
  std::vector<Running> suspected;
  for (const ThreadNote& note : thread_notes) {
    if (note.steps == ThreadNote::given_up && note.watched_by == &state) {
      suspected.push_back(note.running);
    }
  }
  if (suspected.empty()) return;
  if (suspected.size() > 1 && state.fresh) {
    const auto dies_alone = [&](const Running& one) {
      const std::optional<Call>& call = one.call;
      return call && state.fresh->ask_after({}, *call, state.options.hang_seconds, never_cancelled)
                             .verdict == Verdict::crash;
    };
    const auto guilty = std::ranges::find_if(suspected, dies_alone);
    if (guilty != suspected.end()) suspected = {*guilty};
  }
  state.options.on_fatal(suspected, reply_of_death(cause_of_death));
  is_death_reported = true;
}

void watch_calls(Isolation::State& state) {
  is_watchdog = true;
  double limit = state.options.hang_seconds;
  std::array<CallAge, thread_notes.size()> ages{};
  for (; !state.is_over; std::this_thread::sleep_for(tick)) {
    if (cause_of_death != 0) return report_death_to(state);
    for (std::size_t index = 0; index < ages.size(); ++index) {
      ThreadNote& note = thread_notes[index];
      CallAge& age = ages[index];
      if (const std::uint64_t steps = note.steps; steps != age.steps) {
        limit = std::max(limit, state.options.times_the_slowest * age.seconds);
        age = {steps};
      } else if (steps % 2 == 1 && note.watched_by == &state) {
        age.count_tick(note.thread);
        if (age.seconds < limit || steps == ThreadNote::given_up ||
            !note.steps.compare_exchange_strong(age.steps, ThreadNote::given_up)) {
          continue;
        }
        print_puzzle_of(note);
        state.options.on_fatal({note.running}, reply_of_hang(limit));
        end_as_a_failure();
      }
    }
  }
}

}  // namespace

Isolation::Isolation(const Callee& callee, Options options) : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  if (callee.is_in_this_process()) state_->fresh.emplace(callee);
  // libFuzzer needs the sanitizers' one callback for itself, and sets no `on_fatal`.
  catch_deaths(state_->options.on_fatal != nullptr);
  if (state_->options.on_fatal) state_->watchdog = std::thread(watch_calls, std::ref(*state_));
}

Isolation::~Isolation() {
  state_->is_over = true;
  if (state_->watchdog.joinable()) state_->watchdog.join();
}

}  // namespace mazecheck
