#include "props/test/wrong_solvers.hpp"

namespace mazecheck {

// MAZECHECK_BREAK names the property that the solver is to break.
const std::vector<Suspect>& solvers_under_test() {
  const char* property = std::getenv("MAZECHECK_BREAK");
  static const std::vector<Suspect> wrong{solver_that_breaks(property == nullptr ? "" : property)};
  return wrong;
}

}  // namespace mazecheck
