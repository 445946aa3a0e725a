// Checks a solver from GoogleTest, in one assertion or with one test for each property:
//
//     TEST(MySolver, IsRight) { EXPECT_TRUE(mazecheck::solves_puzzles(my_solver)); }
//
//     MAZECHECK_TEST_SUITE(MyProperties, my_solver);
#pragma once

#include <gtest/gtest.h>

#include <mazecheck/props/verify.hpp>
#include <utility>

namespace mazecheck {

namespace detail {

inline Suspect as_suspect(Suspect suspect) { return suspect; }
Suspect as_suspect(auto function) { return suspect_from(std::move(function)); }

inline testing::AssertionResult passes(const Suspect& suspect, const VerifyOptions& options) {
  const Report report = verify_in_test(suspect, options);
  return testing::AssertionResult(report.verdict == Verdict::pass)
         << "\nseed " << report.seed << '\n'
         << to_text(report);
}

struct PropertyTest : testing::Test {
  PropertyTest(Suspect suspect, const VerifyOptions& options)
      : suspect(std::move(suspect)), options(options) {}

  void TestBody() override {  // NOLINT(readability-identifier-naming): GoogleTest's name.
    EXPECT_TRUE(passes(suspect, options));
  }

  Suspect suspect;
  VerifyOptions options;
};

template <typename Function>
bool register_suite(const char* suite, const char* file, int line, Function solver,
                    VerifyOptions options = {}) {
  const Suspect suspect = as_suspect(std::move(solver));
  for (std::string name : properties_for(suspect, options)) {
    options.property = name;
    for (char& letter : name) letter = letter == '-' ? '_' : letter;
    // As a plain Test, it can share its suite with the user's own TESTs.
    testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, file, line,
                          [=]() -> testing::Test* { return new PropertyTest(suspect, options); });
  }
  return true;
}

}  // namespace detail

/// `solver` is a `Suspect`, or takes a `const Puzzle&` and gives an `int` or a `Solution`. Anything
/// but a pass fails the assertion, with the whole report as its message. It runs 100,000
/// cases, unless `options` give another number.
template <typename Function>
testing::AssertionResult solves_puzzles(Function solver, const VerifyOptions& options = {}) {
  return detail::passes(detail::as_suspect(std::move(solver)), options);
}

}  // namespace mazecheck

/// Registers one test for each property that the solver has the functions for. After the suite's
/// name come a solver, as for `solves_puzzles`, and optionally its `VerifyOptions`.
#define MAZECHECK_TEST_SUITE(suite, ...)                       \
  [[maybe_unused]] static const bool mazecheck_suite_##suite = \
      ::mazecheck::detail::register_suite(#suite, __FILE__, __LINE__, __VA_ARGS__)
