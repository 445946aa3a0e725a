#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace mazecheck {

/// Calls `work` with each number below `count`, on `jobs` threads. An exception passes through.
void in_parallel(std::size_t count, int jobs, const auto& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(jobs);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace mazecheck
