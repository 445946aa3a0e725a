#pragma once

#include <filesystem>
#include <fstream>

namespace mazecheck {

/// How long a thread has waited for a processor in all, given its folder under /proc. It is 0 on a
/// kernel that does not keep this count.
inline double seconds_waiting(const std::filesystem::path& thread) {
  double running_nanoseconds = 0;
  double waiting_nanoseconds = 0;
  std::ifstream(thread / "schedstat") >> running_nanoseconds >> waiting_nanoseconds;
  return 1e-9 * waiting_nanoseconds;
}

}  // namespace mazecheck
