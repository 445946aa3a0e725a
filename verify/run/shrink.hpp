// Step 5: the smallest puzzle on which the suspect fails in the same way.
#pragma once

#include "verify/run/check.hpp"

namespace mazecheck {

struct Shrunk {
  Failure failure;
  std::int64_t runs = 0;
  bool was_cut_short = false;
};

Shrunk shrink(const Checker& checker, const Failure& first);

}  // namespace mazecheck
