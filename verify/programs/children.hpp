// Starts a process, measures it, and ends it with every process that it has started.
//
// Each child is made a subreaper, so that its descendants stay below it even if they detach. When
// it ends, they become children of this process. So any child that was not started here is such an
// orphan, and is killed.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verify/programs/confinement.hpp"
#include "verify/programs/words.hpp"

namespace mazecheck {

struct Command {
  /// Never given to a shell. The first word is looked up in PATH unless it holds a slash.
  Words words{};
  /// The working folder, or empty for the current one.
  std::filesystem::path folder{};
  /// NAME=VALUE settings. Unless it is confined, they go on top of this process's environment.
  Words environment{};
  /// How far the stack may grow, if the hard limit allows. 0 leaves it as it is.
  std::int64_t stack_bytes = 0;
  std::optional<Confinement> confinement{};
};

/// As much of that stack as the hard limit allows.
std::int64_t possible_stack_bytes(std::int64_t wanted);

/// Throws StartError if there is no such program.
std::filesystem::path find_program(const std::string& name);

/// What a child and its descendants have used so far.
struct Usage {
  double cpu_seconds = 0;
  /// The longest that any one thread has waited for a processor, in all.
  double waiting_seconds = 0;
  bool is_over_memory_limit = false;
};

struct Exit {
  int status = 0;
  rusage usage{};
};

/// Owns a child process and all its descendants.
class Child {
 public:
  /// The descriptors become its standard streams. Throws StartError.
  Child(const Command& command, const std::array<int, 3>& streams);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] Usage measure(std::int64_t memory_limit_bytes) const;

  /// Kills whatever still runs, and waits for all of it.
  Exit end();

 private:
  pid_t pid_;
};

/// From now on, Ctrl-Z suspends the children too, and stops the stopwatches meanwhile. The children
/// are in sessions of their own, so the terminal does not reach them.
void suspend_children_on_ctrl_z();

}  // namespace mazecheck
