// Makes a failure small: the fewest open cells, and the fewest earlier calls, that still fail.
#pragma once

#include "props/failures/fresh_process.hpp"

namespace mazecheck {

struct ShrinkBudget {
  std::int64_t runs;
  Cancelled out_of_time;
  /// Is told the number of each run, before it begins.
  std::function<void(std::int64_t)> on_run = [](std::int64_t) {};
};

/// The simplest case found that fails in the same way. The `candidates` are tried first.
Failure shrunk(const Checker& checker, Failure failure, const ShrinkBudget& budget,
               const std::vector<Puzzle>& candidates = {});

/// The failure as a short sequence of calls, if the suspect is right when asked alone but wrong
/// again after the calls that came before. Both are tried in fresh processes.
std::optional<Failure> as_sequence(const Failure& failure, const History& history,
                                   FreshProcess& fresh, const Cancelled& out_of_time);

}  // namespace mazecheck
