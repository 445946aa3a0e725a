// The suspect finds a route when it is handed the plates stacked, and not otherwise. Which of its
// loops is at fault?
#pragma once

#include "verify/explain/experiments.hpp"
#include "verify/explain/explain.hpp"

namespace mazecheck {

/// `cube` is a bare route, which the suspect misses when it has to find the stacking `best`.
Explanation explain_loops(Experiments& experiments, const Cube& cube, const Stacking& best);

/// A straight route, in a cube whose plates have no other stacking with a route but its reverse.
/// Its bottom plate has just one open corner.
Cube lone_route();

}  // namespace mazecheck
