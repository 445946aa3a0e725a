// Makes RC_GTEST_PROP run each property on all cores, and for its own number of cases. RapidCheck
// alone has one core, and one number for all: 100, which is nearly blind here.
//
// This header and its source are the only files that use RapidCheck's runner through rc::detail.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <string_view>

namespace mazecheck {

/// Defined beside the properties. `property` is the name of a GoogleTest suite.
int cases_for(std::string_view property);

/// Fails the current test unless the property holds.
void check_on_all_cores(const rc::detail::Property& property);

}  // namespace mazecheck

namespace rc::detail {

// RC_GTEST_PROP passes a function pointer, for which this is a better match than RapidCheck's own.
template <typename... Arguments>
void checkGTest(void (*body)(Arguments...)) {  // NOLINT(readability-identifier-naming)
  mazecheck::check_on_all_cores(toProperty(body));
}

}  // namespace rc::detail
