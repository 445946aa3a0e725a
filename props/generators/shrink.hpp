// Shrinking, for RapidCheck's runner and for `verify`.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>

namespace rc {
template <typename T>
class Gen;
}  // namespace rc

namespace mazecheck {

/// The same puzzles, which now shrink as puzzles.
rc::Gen<Puzzle> shrinking(const rc::Gen<Puzzle>& puzzles);

/// A local minimum among the puzzles for which `still_fails`, or the last one before
/// `out_of_budget`.
Puzzle shrink(const Puzzle& puzzle, const std::function<bool(const Puzzle&)>& still_fails,
              const std::function<bool()>& out_of_budget);

}  // namespace mazecheck
