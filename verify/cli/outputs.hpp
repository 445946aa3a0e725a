// The files that a command is told to write. A typo on the command line must not cost a source.
#pragma once

#include <mazecheck/props/report.hpp>

namespace mazecheck::cli {

struct OutputKind {
  std::string_view name;
  /// How a file of this kind begins, after any XML declaration.
  std::string_view first_tag;
  std::string (*render)(const Report&);
};

inline constexpr OutputKind junit_output{"a JUnit report", "<testsuite", to_junit};
inline constexpr OutputKind svg_output{"an SVG picture", "<svg", to_svg};

/// Empty if the file is new, empty, a device, or an earlier file of this kind.
std::string why_not_writable(const std::string& file, OutputKind kind);

/// Empty unless something else has that name.
std::string why_not_a_folder(const std::string& path);

/// Replaces an earlier report, if there is one, by one without a verdict.
void void_old_report(const std::string& file, OutputKind kind);

}  // namespace mazecheck::cli
