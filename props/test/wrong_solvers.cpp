#include "props/test/wrong_solvers.hpp"

#include "props/program/solver_under_test.hpp"

// MAZECHECK_BREAK names the property that the solver is to break.
mazecheck::Callee mazecheck::solver_under_test() {
  const char* setting = std::getenv("MAZECHECK_BREAK");
  return solver_that_breaks(setting == nullptr ? "" : setting);
}
