// Write your own RapidCheck properties about puzzles. Each becomes a GoogleTest test:
//
//     MAZECHECK_PROPERTY(MySolver, IgnoresTurns, (Puzzle puzzle, Turns turns)) {
//       RC_ASSERT(my_solver(turned(puzzle, turns)) == my_solver(puzzle));
//     }
//
// RC_GTEST_PROP takes the same arguments, but runs only 100 cases and saves nothing.
#pragma once

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <mazecheck/props/property.hpp>
#include <mazecheck/props/suspect.hpp>

// A RapidCheck that is built as a subproject only has this header with RC_ENABLE_GTEST.
#if __has_include(<rapidcheck/gtest.h>)
#include <rapidcheck/gtest.h>
#endif

#define MAZECHECK_REGISTER(suite, test, property) \
  TEST(suite, test) { ::mazecheck::detail::run_as_test(property); }

namespace mazecheck {

/// Generates and shrinks the puzzles of one family in `mazecheck verify --list`. With no name, it
/// uses the mix that tests the built-in solver. Throws std::invalid_argument for an unknown name.
rc::Gen<Puzzle> puzzles(std::string_view family = "");

namespace detail {

/// Every test of this program, as SUITE.TEST.
inline std::set<std::string> names_of_tests() {
  std::set<std::string> names;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int index = 0; index < all.total_test_suite_count(); ++index) {
    const testing::TestSuite& suite = *all.GetTestSuite(index);
    for (int test = 0; test < suite.total_test_count(); ++test) {
      names.insert(suite.name() + std::string(".") + suite.GetTestInfo(test)->name());
    }
  }
  return names;
}

inline void run_as_test(Property property) {
  // EXPECT_EQ and GTEST_SKIP throw nothing, so they are collected and thrown as RC_ASSERT would.
  property.body = [body = property.body](Solver& solver, const Case& values) {
    testing::TestPartResultArray results;
    const testing::ScopedFakeTestPartResultReporter collector(&results);
    std::exception_ptr ending;  // RC_PRE and RC_SUCCEED throw, and must not hide a failed EXPECT.
    try {
      body(solver, values);
    } catch (...) {
      ending = std::current_exception();
    }
    for (int index = 0; index < results.size(); ++index) {
      const testing::TestPartResult& result = results.GetTestPartResult(index);
      if (result.failed()) fail_case(testing::PrintToString(result));
      if (result.skipped()) throw Skip{result.message()};
    }
    if (ending) std::rethrow_exception(ending);
  };
  try {
    const std::optional<std::string> problem = test_own_property(property, names_of_tests());
    if (problem) FAIL() << *problem;
  } catch (const Skip& skip) {
    GTEST_SKIP() << skip.reason;
  }
}

}  // namespace detail
}  // namespace mazecheck
