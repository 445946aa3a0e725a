// The system calls by which a program reaches beyond itself. Seccomp can refuse or watch them.
#pragma once

#include "base/files.hpp"
#include "verify/programs/words.hpp"

namespace mazecheck {

/// What a system call does. Landlock guards those up to `unlink`, and seccomp the rest.
enum class Action : char {
  look,
  open,
  run,
  change,
  link,
  unlink,
  set_attribute,
  make_socket,
  use_address,
  signal,
  forbidden
};

struct Request {
  std::string name;
  Action action;
  pid_t thread = 0;
  std::array<int, 3> arguments{};
  /// Both are absolute, or empty if the call has none. A link and a renaming have a new one.
  fs::path path{};
  fs::path new_path{};
  int open_flags = 0;
};

/// The call ends with this errno or with this file. With neither, the kernel carries it out.
struct Response {
  std::optional<int> error{};
  Descriptor file{};
};

/// Gives a `Command::prepare` after which the calls that Landlock does not guard fail.
std::function<bool()> refusal_of_unguarded_calls();

/// Does the work, and shows `respond` each such call of the processes that it starts. Does nothing
/// and gives false on an old kernel, and under a supervisor that uses seccomp's notifications too.
bool watch(const std::function<void()>& work,
           const std::function<Response(const Request&)>& respond);

}  // namespace mazecheck
