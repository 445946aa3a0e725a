#pragma once

#include "props/checks/callee.hpp"

namespace mazecheck {

/// The built-in solver. The harness's own tests link a wrong one instead.
Callee solver_under_test();

}  // namespace mazecheck
