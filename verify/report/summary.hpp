// The wording that the text, JUnit and SVG reports share. All of it is printable.
#pragma once

#include <mazecheck/props/report.hpp>

namespace mazecheck {

std::string headline(const Report& report);

/// Expected, actual and, where known, the detail and the likely cause.
std::vector<std::pair<std::string, std::string>> facts_of(const Counterexample& found);

}  // namespace mazecheck
