// A function that remembers its calls cannot be made to forget them. But a copy of the process,
// made before the first call, can be copied again whenever a fresh start is needed. It is used only
// after a failure: properties always run in the caller's own process.
#pragma once

#include "base/files.hpp"
#include "props/checks/callee.hpp"

namespace mazecheck {

class FreshProcess {
 public:
  /// Makes the copy, so nothing may have called the suspect yet. Throws std::system_error.
  explicit FreshProcess(const Callee& callee);
  FreshProcess(const FreshProcess&) = delete;
  FreshProcess& operator=(const FreshProcess&) = delete;
  ~FreshProcess();

  /// In one new process, makes `call` with each earlier puzzle in place of its own. Then makes
  /// `call` itself, for at most `seconds`. The reply is `inconclusive` if the process never got
  /// that far.
  Reply ask_after(std::span<const Puzzle> earlier, const Call& call, double seconds,
                  const Cancelled& cancelled);

 private:
  struct Shared;

  [[noreturn]] void serve(int socket);
  [[noreturn]] void make_calls();

  const Callee& callee_;
  Shared* shared_;
  Descriptor socket_;
  int server_ = 0;
};

}  // namespace mazecheck
