// A function that remembers its calls cannot be made to forget them. But a copy of the process,
// made before the first call, can be copied again whenever a fresh start is needed. It is used only
// after a failure: properties always run in the caller's own process.
#pragma once

#include "base/files.hpp"
#include "props/checks/check.hpp"

namespace mazecheck {

class FreshProcess {
 public:
  /// Makes the copy, so nothing may have called the suspect yet. Throws std::system_error.
  explicit FreshProcess(const Checker& checker);
  FreshProcess(const FreshProcess&) = delete;
  FreshProcess& operator=(const FreshProcess&) = delete;
  ~FreshProcess();

  /// How the last call went. It is neither of these if the process never got that far.
  struct Result {
    bool is_right = false;
    std::optional<Failure> failure{};
  };

  /// Asks about each puzzle in one new process, in the way of the call `like`.
  Result ask_in_order(std::span<const Puzzle> puzzles, const Call& like,
                      const Cancelled& cancelled);

 private:
  struct Shared;

  [[noreturn]] void serve(int socket);
  [[noreturn]] void make_calls();

  const Checker& checker_;
  Shared* shared_;
  Descriptor socket_;
  int server_ = 0;
};

}  // namespace mazecheck
