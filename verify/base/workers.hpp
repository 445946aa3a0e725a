#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace mazecheck {

/// Threads that start tasks in the order given. Destruction waits for the tasks that have started,
/// and drops the others.
template <typename Result>
class Workers {
 public:
  explicit Workers(int count) {
    threads_.reserve(count);
    for (int thread = 0; thread < count; ++thread) {
      threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() {
    const std::scoped_lock lock(mutex_);
    waiting_.clear();
  }

  template <typename Task>
  std::future<Result> submit(Task task) {
    const std::scoped_lock lock(mutex_);
    ready_.notify_one();
    return waiting_.emplace_back(std::move(task)).get_future();
  }

 private:
  void work(const std::stop_token& stop) {
    for (;;) {
      std::unique_lock lock(mutex_);
      if (!ready_.wait(lock, stop, [&] { return !waiting_.empty(); })) return;
      std::packaged_task<Result()> task = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any ready_;
  std::deque<std::packaged_task<Result()>> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace mazecheck
