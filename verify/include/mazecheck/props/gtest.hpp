// Checks a solver from GoogleTest, in one assertion or with one test for each property:
//
//     TEST(MySolver, IsRight) { EXPECT_TRUE(mazecheck::solves_puzzles(my_solver)); }
//
//     MAZECHECK_TEST_SUITE(MyProperties, my_solver);
#pragma once

#include <gtest/gtest.h>

#include <mazecheck/props/verify.hpp>
#include <type_traits>
#include <utility>

namespace mazecheck {

namespace detail {

template <typename Solver>
Suspect as_suspect(Solver solver) {
  if constexpr (std::is_same_v<Solver, Suspect>) {
    return solver;
  } else {
    return suspect_from(std::move(solver));
  }
}

inline testing::AssertionResult as_assertion(const Report& report) {
  return testing::AssertionResult(report.verdict == Verdict::pass)
         << "\nseed " << report.seed << '\n'
         << to_text(report);
}

/// Unless the options say how many cases to try, a quick function goes on for `seconds`.
inline VerifyOptions going_on_for(double seconds, VerifyOptions options) {
  if (options.cases == VerifyOptions().cases && options.quick_seconds == 0) {
    options.quick_seconds = seconds;
  }
  return options;
}

class PropertyTest : public testing::Test {
 public:
  PropertyTest(Suspect suspect, const VerifyOptions& options)
      : suspect_(std::move(suspect)), options_(options) {}

  void TestBody() override {  // NOLINT(readability-identifier-naming): GoogleTest's name.
    EXPECT_TRUE(as_assertion(verify(suspect_, options_)));
  }

 private:
  Suspect suspect_;
  VerifyOptions options_;
};

template <typename Solver>
bool register_suite(const char* suite, const char* file, int line, Solver solver,
                    const VerifyOptions& given = {}) {
  const Suspect suspect = as_suspect(std::move(solver));
  for (std::string name : properties_for(suspect)) {
    // Agreement compares every answer with the right one, so it gets most of the time.
    VerifyOptions options = going_on_for(name == "agreement" ? 15 : 1, given);
    options.property = name;
    for (char& letter : name) letter = letter == '-' ? '_' : letter;
    testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, file, line,
                          [=] { return new PropertyTest(suspect, options); });
  }
  return true;
}

}  // namespace detail

/// `solver` is a `Suspect`, or takes a `const Puzzle&` and gives an `int` or a `Solution`. Anything
/// but a pass fails the assertion, with the whole report as its message. Unless `options` set
/// another number of cases, a quick function gets 750,000 of them, or as many as fit in 20 s.
template <typename Solver>
testing::AssertionResult solves_puzzles(Solver solver, const VerifyOptions& options = {}) {
  return detail::as_assertion(
      verify(detail::as_suspect(std::move(solver)), detail::going_on_for(20, options)));
}

}  // namespace mazecheck

/// Registers one test for each property that the solver can serve. After the suite's name come a
/// solver, as for `solves_puzzles`, and optionally its `VerifyOptions`.
#define MAZECHECK_TEST_SUITE(suite, ...)                       \
  [[maybe_unused]] static const bool mazecheck_suite_##suite = \
      ::mazecheck::detail::register_suite(#suite, __FILE__, __LINE__, __VA_ARGS__)
