// The two ways in which a run ends without saying anything about the suspect.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace mazecheck {

/// The harness contradicts itself.
class HarnessError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The suspect did not build or start, or did not get what a judge would give it.
class StartError : public std::runtime_error {
 public:
  /// `reason` is one line that can stand alone in a report.
  explicit StartError(const std::string& reason, std::string output = "")
      : std::runtime_error(reason), output(std::move(output)) {}

  /// All that the compiler or the interpreter printed.
  std::string output;
};

}  // namespace mazecheck
