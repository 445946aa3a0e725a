#pragma once

#include <atomic>
#include <chrono>
#include <fstream>

namespace mazecheck {

/// Measures wall time, less any time for which the user has suspended the process.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(now() - start_).count();
  }

  // These two stop and start every stopwatch.
  static void pause_all() { paused_at = now().count(); }
  static void resume_all() {
    lost = (wall_time() - Time(paused_at.load())).count();
    paused_at = 0;
  }

 private:
  using Time = std::chrono::steady_clock::duration;

  static Time wall_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

  static Time now() {
    // A pause can come between any two of these readings, and then they are taken again.
    for (;;) {
      const Time::rep lost_before = lost;
      const Time wall = wall_time();
      if (const Time::rep frozen = paused_at; frozen != 0) return Time(frozen);
      if (lost == lost_before) return wall - Time(lost_before);
    }
  }

  static inline std::atomic<Time::rep> paused_at = 0;
  static inline std::atomic<Time::rep> lost = 0;
  Time start_ = now();
};

/// How long a thread has waited for a processor in all, given its folder under /proc. It is 0 on a
/// kernel that does not keep this count.
inline double seconds_waiting(const std::string& thread) {
  double running_nanoseconds = 0;
  double waiting_nanoseconds = 0;
  std::ifstream(thread + "/schedstat") >> running_nanoseconds >> waiting_nanoseconds;
  return 1e-9 * waiting_nanoseconds;
}

}  // namespace mazecheck
