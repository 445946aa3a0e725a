// Keeps track of every process that a suspect starts, through Linux's subreapers.
//
// Each child is made a subreaper, so that its descendants stay below it even if they detach. When
// it ends they fall to this process, where any child that was not started here is such an orphan.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdint>
#include <functional>

namespace mazecheck::judge {

struct Exit {
  int status = 0;
  rusage usage{};
};

/// From now on, Ctrl-Z suspends the children too, and stops the stopwatches meanwhile. The children
/// are in sessions of their own, so the terminal does not reach them.
void suspend_children_on_ctrl_z();

/// Owns a child process and all its descendants.
class Child {
 public:
  /// `start` creates the process, as the leader of a new process group.
  explicit Child(const std::function<pid_t()>& start);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }

  /// Whether the child and its descendants together hold more memory than this.
  [[nodiscard]] bool exceeds(std::int64_t bytes) const;

  /// Kills whatever still runs, and waits for all of it.
  Exit end();

 private:
  pid_t pid_;
};

}  // namespace mazecheck::judge
