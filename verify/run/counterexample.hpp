// Turns a confirmed failure into the report's verdict and counterexample, and saves it.
#pragma once

#include "verify/run/confirm.hpp"

namespace mazecheck {

/// It is called before shrinking too, so that nothing is lost if the run is cut short.
void accuse(const Confirmed& failure, int open_cells_at_first, const VerifyOptions& options,
            Report& report);

}  // namespace mazecheck
