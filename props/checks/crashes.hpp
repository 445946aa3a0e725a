// A solver that runs in this process can crash it, call exit() or never return. In each case, its
// puzzle is printed before the process ends.
#pragma once

#include <atomic>
#include <mazecheck/props/suspect.hpp>
#include <optional>
#include <thread>

namespace mazecheck {

/// Watches calls from a thread of its own, where it can do what a signal handler may not.
class Watchdog {
 public:
  /// What is to happen if a call does not return.
  struct Alarm {
    /// If null, the call is not watched.
    const Watchdog* watchdog;
    /// Runs on the watchdog's thread, while the call stands still or goes on hanging.
    std::function<void(const Outcome&)> on_fatal;
  };

  /// A call has hung once it has taken `seconds`, and `times_the_slowest` times as long as any call
  /// that returned. That ends the process with status 1.
  explicit Watchdog(double seconds, double times_the_slowest = 0);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  void watch(double seconds, double times_the_slowest);

  std::atomic<bool> is_over_ = false;
  std::thread thread_;
};

/// While this exists, a fatal signal prints the seed and the puzzle on standard error, and then
/// does whatever it would have done, so core dumps, sanitizers and debuggers still work. A call of
/// exit() prints them too, and ends the process as a failure.
class CallInProgress {
 public:
  CallInProgress(std::optional<std::uint64_t> seed, const Puzzle& puzzle,
                 const Watchdog::Alarm* alarm = nullptr);
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress();
};

/// For a user's own property, whose calls cannot be seen: a fatal signal prints this puzzle.
void note_for_a_crash(std::uint64_t seed, const Puzzle& puzzle);

/// Prints the puzzle now, for a way of dying that is neither a signal nor exit().
void print_crash_note();

}  // namespace mazecheck
