#include "props/test/wrong_solvers.hpp"

#include "base/process.hpp"
#include "props/program/solver_under_test.hpp"

// MAZECHECK_BREAK names the property that the solver is to break.
mazecheck::Callee mazecheck::solver_under_test() {
  return solver_that_breaks(variable("MAZECHECK_BREAK"));
}
