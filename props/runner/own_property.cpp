// The test behind a user's MAZECHECK_PROPERTY. property_test.hpp declares it, but is not included
// here: it needs GoogleTest, which a user of this library need not have.
#include <fmt/format.h>

#include <cerrno>

#include "base/escape.hpp"
#include "props/runner/runner.hpp"

namespace mazecheck::detail {

std::optional<std::string> test_own_property(Property property) try {
  // Each property saves failures in a folder of its own, since no other could read their values.
  property.name = property.suite + '.' + property.test;
  const std::filesystem::path folder = default_failures_folder / property.name;
  const auto next_steps = [&](const std::filesystem::path& file) {
    return fmt::format("saved     {}\nreplay    {}\n", printable(file.string()),
                       shell_line({program_invocation_name, "--gtest_filter=" + property.name}));
  };
  const RunnerSettings settings = settings_from_rc_params();
  const auto [saved, unreadable] = load_failures(folder, {&property});
  if (!unreadable.empty()) return "A saved failure cannot be read: " + printable(unreadable[0]);

  std::optional<std::string> problem;
  on_large_stack([&, &saved = saved] {
    Runner runner({}, solver_oracle(), {settings, folder, next_steps});
    TestResult result = runner.replay(saved);
    if (!result.problem) result = runner.test(property);
    if (!result.problem) fmt::print("seed {}\n{}\n", settings.seed, result.summary);
    problem = result.problem;
  });
  return problem;
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace mazecheck::detail
