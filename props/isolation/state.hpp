// What the files of this folder share.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "props/isolation/fresh_process.hpp"
#include "props/isolation/isolation.hpp"

namespace mazecheck {

/// The puzzles that a suspect has been asked in a whole run, in order. Any thread may add to it.
class History {
 public:
  /// Returns the number of this call. The oldest are forgotten.
  std::int64_t add(const Puzzle& puzzle) {
    const std::scoped_lock lock(mutex_);
    if (latest_.size() == Sequence::most_earlier) latest_.pop_front();
    latest_.push_back(puzzle);
    return count_++;
  }

  [[nodiscard]] std::vector<Puzzle> before(std::int64_t number) const {
    const std::scoped_lock lock(mutex_);
    return {latest_.begin(), latest_.end() - std::min(count_ - number, std::ssize(latest_))};
  }

 private:
  mutable std::mutex mutex_;
  std::deque<Puzzle> latest_;
  std::int64_t count_ = 0;
};

struct Isolation::State {
  Options options;
  History history;
  /// Only for a suspect in this process.
  std::optional<FreshProcess> fresh;
  /// It does what a signal handler may not, and notices hangs.
  std::thread watchdog;
  std::atomic<bool> is_over = false;
};

/// What one thread is doing. Each has a cache line of its own.
struct alignas(64) ThreadNote {
  /// The value of `steps` once the call has been given up for dead or hung.
  static constexpr std::uint64_t given_up = UINT64_MAX;

  std::atomic<bool> is_taken = false;
  pid_t thread = 0;
  std::optional<std::uint64_t> seed;
  std::optional<Puzzle> puzzle;
  /// Goes up as a call begins and as it ends, so it is odd during a call.
  std::atomic<std::uint64_t> steps = 0;
  Running running{};
  /// Null if no watchdog looks after the call.
  std::atomic<const Isolation::State*> watched_by = nullptr;

  [[nodiscard]] bool is_in_a_call() const { return steps % 2 == 1; }
};

/// They are all in one array, because a signal may arrive on a thread that the solver started.
inline std::array<ThreadNote, 512> thread_notes;

/// `cause_of_death` is 0 until the process is dying. Then it is a signal's number or one of these.
inline constexpr int by_exit = -1;
inline constexpr int by_sanitizer = -2;
inline std::atomic<int> cause_of_death = 0;
/// The dying thread waits for the watchdog to set this.
inline std::atomic<bool> is_death_reported = false;
/// A solver that ruins the heap may kill the watchdog too, which must not wait for itself.
inline thread_local bool is_watchdog = false;

/// From now on, this process's fatal signals, exits and, if asked, sanitizer reports are seen.
void catch_deaths(bool by_sanitizers_too);

void print_puzzle_of(const ThreadNote& note);

/// Ends the process at once, with status 1.
[[noreturn]] void end_as_a_failure();

}  // namespace mazecheck
