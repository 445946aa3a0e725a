// A plain search over all stackings. The shrinker and the checks need to know a puzzle's best route
// without asking the solver, which may be wrong, and sooner than the reference can say. No
// accusation rests on it alone: the reference confirms every failure.
#pragma once

#include <mazecheck/solver/solve.hpp>

namespace mazecheck {

/// A best stacking and its route. On a tie, it prefers the plates as given.
Solution plain_solution(const Puzzle& puzzle);

/// The stackings whose shortest route on the main diagonal has `moves`, up to the first `limit`.
std::vector<Stacking> stackings_with(const Puzzle& puzzle, int moves, std::size_t limit);

}  // namespace mazecheck
