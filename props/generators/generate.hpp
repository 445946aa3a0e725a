// Families and the shrinker as RapidCheck sees them.
//
// Cases are drawn and shrunk with RapidCheck's generators and shrinkables directly. Its own runner
// is never called, so RC_PARAMS, which can make that runner pass without running, is never read.
#pragma once

#include <functional>

#include "props/generators/families.hpp"

namespace rc {
template <typename T>
class Gen;
}  // namespace rc

namespace mazecheck {

rc::Gen<Puzzle> generator(const Family& family);

/// Generated case number `index` of a run. It depends on nothing but the arguments.
Puzzle generate(const Family& family, std::uint64_t seed, std::int64_t index);

/// A local minimum among the puzzles for which `still_fails`, or the last one before
/// `out_of_budget`.
Puzzle shrink(const Puzzle& puzzle, const std::function<bool(const Puzzle&)>& still_fails,
              const std::function<bool()>& out_of_budget);

}  // namespace mazecheck
