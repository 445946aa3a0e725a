#pragma once

#include <stdexcept>

namespace mazecheck {

/// The harness contradicts itself, so the run says nothing about the suspect.
class HarnessError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace mazecheck
