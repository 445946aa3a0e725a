// Step 6: why the suspect fails, found by experiment. Only what was observed is said.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/replies.hpp"

namespace mazecheck {

struct Explanation {
  /// Empty if nothing was found.
  std::string cause{};
  std::optional<Illustration> illustration{};
  /// The laws that the experiments saw broken.
  std::vector<std::string_view> broken_laws{};
};

Explanation explain(const Suspect& suspect, const Fault& fault, const VerifyOptions& options);

}  // namespace mazecheck
