// The generators know nothing of a new rule, and may seldom take it. So this starts from the
// puzzles that take the rarest edges in the search's control flow. It walks from each by small
// changes, and then forces a route.
#pragma once

#include "props/runner/runner.hpp"
#include "tools/check/entry.hpp"

namespace mazecheck {

/// Checks the counted build on the saved cases, on a sample of each property, and then from rare
/// puzzles. Returns what is wrong, if anything is. `rare` receives the puzzles met on the way.
std::optional<std::string> explore(const Build& counted, const std::vector<SavedCase>& saved,
                                   std::vector<Puzzle>& rare);

}  // namespace mazecheck
