// Starts a process, measures it, and ends it with every process that it has started.
//
// Each child is made a subreaper, so that its descendants stay below it even if they detach. When
// it ends, they become children of this process. So any child that was not started here is such an
// orphan, and is killed.
#pragma once

#include <sys/resource.h>

#include <array>
#include <functional>

#include "verify/programs/words.hpp"

namespace mazecheck {

struct Command {
  /// Never given to a shell. The first word is looked up in PATH unless it holds a slash.
  Words words{};
  fs::path folder = ".";
  /// NAME=VALUE settings, or none for those of this process.
  Words environment{};
  /// How far the stack may grow, if the hard limit allows.
  std::int64_t stack_bytes = 64 << 20;
  /// The child's last step before exec. It follows a vfork, so it may only make system calls.
  std::function<bool()> prepare = [] { return true; };
};

/// As much of that stack as the hard limit allows.
std::int64_t possible_stack_bytes(std::int64_t wanted);

/// Throws StartError if there is no such program.
fs::path find_program(const std::string& name);

/// Owns a child process and all its descendants.
class Child {
 public:
  /// The descriptors become its standard streams. Throws StartError.
  Child(const Command& command, const std::array<int, 3>& streams);
  Child(const Child&) = delete;
  ~Child() { end(); }

  /// Updates the two times below, and gives whether it and its descendants use over that memory.
  bool measure(std::int64_t memory_limit_bytes);
  /// Kills whatever still runs, and waits for all of it.
  void end();

  pid_t pid = 0;
  double cpu_seconds = 0;
  /// The longest that any one thread has waited for a processor, in all.
  double waiting_seconds = 0;
  /// As `wait4` gives them, once it has ended.
  int status = 0;
  rusage usage{};
};

/// From now on, Ctrl-Z suspends the children too, and stops the stopwatches meanwhile. The children
/// are in sessions of their own, so the terminal does not reach them.
void suspend_children_on_ctrl_z();

}  // namespace mazecheck
