// Makes the program of ./dev props check the build that MAZECHECK_BUILD names.
#include "props/program/solver_under_test.hpp"

#include "tools/check/entry.hpp"

mazecheck::Callee mazecheck::solver_under_test() {
  const Build& build = load_build(std::getenv("MAZECHECK_BUILD"));
  return callee_for_the_search(build.solve, build.distance);
}
