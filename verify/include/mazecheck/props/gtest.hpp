// Checks a solver from a GoogleTest test:
//
//     TEST(MySolver, IsRight) {
//       EXPECT_TRUE(mazecheck::solves_puzzles(my_solver));
//     }
#pragma once

#include <gtest/gtest.h>

#include <mazecheck/props/verify.hpp>
#include <utility>

namespace mazecheck {

/// `solver` takes a `const Puzzle&` and gives an `int` or a `Solution`. Anything but a pass fails
/// the assertion, with the whole report as its message.
template <typename Solver>
testing::AssertionResult solves_puzzles(Solver solver, const VerifyOptions& options = {}) {
  const Report report = verify(suspect_from(std::move(solver)), options);
  return testing::AssertionResult(report.verdict == Verdict::pass)
         << "\nseed " << report.seed << '\n'
         << to_text(report);
}

}  // namespace mazecheck
