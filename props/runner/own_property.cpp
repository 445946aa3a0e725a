// The test behind a user's MAZECHECK_PROPERTY.
#include <fmt/format.h>

#include <cerrno>

#include "base/escape.hpp"
#include "props/runner/runner.hpp"

namespace mazecheck::detail {
namespace {

namespace fs = std::filesystem;

/// A folder of failures that is named for no test may be this property's, from before it was
/// renamed. So each of its cases that fits the property's arguments is tried too.
std::optional<std::string> try_cases_of_lost_tests(Runner& runner, const Property& property,
                                                   const std::set<std::string>& tests) {
  std::error_code missing;
  for (const fs::path& folder : fs::directory_iterator(default_failures_folder, missing)) {
    Property renamed = property;
    renamed.name = folder.filename();
    if (tests.contains(renamed.name) || !fs::is_directory(folder)) continue;
    const auto [cases, unreadable] = load_failures(folder, {&renamed});
    for (const SavedCase& saved : cases) {
      if (saved.property == nullptr) continue;  // `mazecheck verify` saved it for a program.
      const CaseResult result = runner.checker().check(property, saved.values);
      if (!result.failure) continue;
      return fmt::format("The saved case {} fails.\n{}", printable(saved.file.string()),
                         runner.follow(*result.failure));
    }
    if (unreadable.empty()) continue;
    fmt::print("{} is named for no test here, and does not fit this property.\n",
               printable(folder.string()));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> test_own_property(Property property,
                                             const std::set<std::string>& tests) try {
  // Each property saves failures in a folder of its own, since no other could read their values.
  property.name = property.suite + '.' + property.test;
  const fs::path folder = default_failures_folder / property.name;
  const auto next_steps = [&](const fs::path& file) {
    return fmt::format("saved     {}\nreplay    {}\n", printable(file.string()),
                       shell_line({program_invocation_name, "--gtest_filter=" + property.name}));
  };
  const RunnerSettings settings = settings_from_rc_params();
  const auto [saved, unreadable] = load_failures(folder, {&property});
  if (!unreadable.empty()) return "A saved failure cannot be read: " + printable(unreadable[0]);

  std::optional<std::string> problem;
  on_large_stack([&, &saved = saved] {
    Runner runner({}, solver_oracle(), {settings, folder, next_steps});
    problem = runner.replay(saved).problem;
    if (!problem) problem = try_cases_of_lost_tests(runner, property, tests);
    if (problem) return;
    const TestResult result = runner.test(property);
    if (!result.problem) fmt::print("seed {}\n{}\n", settings.seed, result.summary);
    problem = result.problem;
  });
  return problem;
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace mazecheck::detail
