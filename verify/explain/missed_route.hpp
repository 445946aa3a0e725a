// The suspect misses a route even when it is handed the plates stacked. What is it about the route?
#pragma once

#include "verify/explain/experiments.hpp"

namespace mazecheck {

/// Tries other routes, each chosen to rule out half of the guesses that are left. Gives a sentence
/// if one guess remains, such as a direction, a cell or a length.
std::string what_the_route_needs(Experiments& experiments, const Route& missed);

}  // namespace mazecheck
