// Checks a suspect against the properties, and shrinks and explains what it gets wrong.
#pragma once

#include <limits>
#include <mazecheck/props/report.hpp>
#include <mazecheck/props/suspect.hpp>

namespace mazecheck {

/// Unless you give `seconds`, the machine's speed and load have no say in how
/// much is checked.
struct VerifyOptions {
  std::uint64_t seed = 1;
  /// 0 stands for the default of the function that is given these options.
  std::int64_t cases = 0;
  /// No case begins after this time. A pass still needs about 60 cases.
  double seconds = std::numeric_limits<double>::infinity();
  /// With more than one, the suspect is called from several threads at once.
  int jobs = 1;
  /// One name from `mazecheck verify --list`, or empty for all.
  std::string property{};
  std::string family{};
  double shrink_seconds = 15;
  /// Failures are saved here, and tried first on the next run. An empty path turns both off.
  std::filesystem::path out = "mazecheck-failures";
  /// A call that takes this long has hung: its puzzle is saved, and the process exits with 1. With
  /// 0, the limit is 20 s or 200 times the slowest finished call, whichever is more.
  double hang_seconds = 0;
};

/// It runs 500 cases by default. Throws std::invalid_argument for options that make no sense.
Report verify(const Suspect& suspect, const VerifyOptions& options = {});

namespace detail {

std::vector<std::string> properties_for(const Suspect& suspect, const VerifyOptions& options);

/// `verify` with a test's default number of cases. It prints a pass, which GoogleTest would not.
Report verify_in_test(const Suspect& suspect, const VerifyOptions& options);

}  // namespace detail
}  // namespace mazecheck
