// Makes each MAZECHECK_PROPERTY that follows into a GoogleTest test.
#pragma once

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <mazecheck/props/property.hpp>
#include <optional>

#define MAZECHECK_REGISTER(suite, test, property) \
  TEST(suite, test) { EXPECT_TRUE(::mazecheck::detail::holds(property)); }

namespace mazecheck::detail {

/// Tries the property's saved failures, and then new cases. Returns what is wrong, if anything is.
std::optional<std::string> test_own_property(Property property);

inline testing::AssertionResult holds(Property property) {
  // EXPECT_EQ and its like throw nothing, so they are collected and thrown as RC_ASSERT would.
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
      if (result.failed()) RC_FAIL(testing::PrintToString(result));
      RC_PRE(!result.skipped());
    }
    if (ending) std::rethrow_exception(ending);
  };
  const std::optional<std::string> problem = test_own_property(std::move(property));
  return testing::AssertionResult(!problem) << problem.value_or("");
}

}  // namespace mazecheck::detail
