// The registry of mutants: solvers with one believable mistake each, by which the harness is
// measured, and solvers that only look wrong, which it must not accuse.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>
#include <span>
#include <string_view>

namespace mazecheck {

struct Mutant {
  std::string_view name;
  /// Completes "it …".
  std::string_view habit;
  bool is_wrong;
  std::function<int(const Puzzle&)> answer;
};

std::span<const Mutant> mutants();

}  // namespace mazecheck
