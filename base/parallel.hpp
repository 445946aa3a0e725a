#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace mazecheck {

using Job = std::function<void()>;

/// Calls `work` with each number below `count`, begun in order, on this thread and `jobs - 1`
/// others. Each of those passes its job to `start`. An exception passes through.
inline void in_parallel(
    std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
    const std::function<void(const Job&)>& start = [](const Job& job) { job(); }) {
  std::atomic<std::size_t> next = 0;
  const Job job = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> others(jobs - 1);
  for (std::future<void>& other : others) other = std::async(std::launch::async, start, job);
  job();
  for (std::future<void>& other : others) other.get();
}

}  // namespace mazecheck
