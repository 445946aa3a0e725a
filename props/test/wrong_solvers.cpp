#include "props/test/wrong_solvers.hpp"

#include <gtest/gtest.h>

#include "props/runner/property_tests.hpp"

namespace mazecheck {

// MAZECHECK_BREAK names the property that the solver is to break.
Suspect solver_under_test() {
  const char* setting = std::getenv("MAZECHECK_BREAK");
  const std::string property = setting == nullptr ? "" : setting;
  if (property != "an expectation") return solver_that_breaks(property);
  Suspect suspect = built_in_solver();
  suspect.run = [](const Puzzle& puzzle, const Cancelled&) {
    EXPECT_NE(solve(puzzle).answer, 16);
    return answered(solve(puzzle).answer);
  };
  return suspect;
}

}  // namespace mazecheck
