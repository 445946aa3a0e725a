// The two ways in which a run ends without saying anything about the suspect.
#pragma once

#include <stdexcept>
#include <string>

namespace mazecheck {

/// The harness contradicts itself.
class HarnessError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The suspect did not build or start, or did not get what a judge would give it.
class StartError : public std::runtime_error {
 public:
  explicit StartError(const std::string& reason, const char* lead = "The suspect did not start")
      : std::runtime_error(reason), lead(lead) {}

  /// What a report says before the reason.
  const char* lead;
};

}  // namespace mazecheck
