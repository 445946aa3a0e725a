#include <pthread.h>

#include <future>

#include "props/isolation/isolation.hpp"

namespace mazecheck {

// A std::thread's stack follows `ulimit -s`, and is just 2 MB where that is unlimited.
void on_large_stack(const std::function<void()>& work) {
  using Task = std::packaged_task<void()>;
  Task task(work);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 20);
  pthread_t thread{};
  const auto start = [](void* given) -> void* { return (*static_cast<Task*>(given))(), nullptr; };
  const int error = pthread_create(&thread, &attributes, start, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "cannot start a thread with 256 MB of stack (see ulimit -v and -u)");
  }
  pthread_join(thread, nullptr);
  task.get_future().get();
}

}  // namespace mazecheck
