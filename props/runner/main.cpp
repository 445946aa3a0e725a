// The program `properties`: one GoogleTest test for each property, after the saved failures.
#include <gtest/gtest.h>

#include <iostream>

#include "base/escape.hpp"
#include "props/runner/property_tests.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(Besides GoogleTest's flags:
  --replay PATH      check just the saved failure in this file, or those in this folder
  --keep FILE        copy a saved failure to the regressions, which every run checks
  --saved only|skip  check just the saved failures and the regressions, or all but those
  --regressions DIR  instead of corpus/regressions/properties
)";

const fs::path failures_folder = "mazecheck-failures";

struct Flags {
  std::string replay;
  std::string keep;
  std::string saved;
  std::string regressions = MAZECHECK_ROOT "/corpus/regressions/properties";
};

Flags flags_in(std::span<char*> words) {
  Flags flags;
  const std::map<std::string, std::string*> values{{"--replay", &flags.replay},
                                                   {"--keep", &flags.keep},
                                                   {"--saved", &flags.saved},
                                                   {"--regressions", &flags.regressions}};
  for (; words.size() >= 2 && values.contains(words[0]) && *words[1] != '\0';
       words = words.subspan(2)) {
    *values.at(words[0]) = words[1];
  }
  if (!words.empty() || !(flags.saved.empty() || flags.saved == "only" || flags.saved == "skip")) {
    throw std::invalid_argument("cannot use '" + printable(words.empty() ? flags.saved : words[0]) +
                                "'. " + usage);
  }
  if (flags.regressions != Flags().regressions && flags.keep.empty() &&
      !fs::is_directory(flags.regressions)) {
    throw std::invalid_argument("there is no folder " + printable(flags.regressions));
  }
  if (GTEST_FLAG_GET(repeat) == 0) {
    throw std::invalid_argument("--gtest_repeat=0 would check nothing");
  }
  return flags;
}

void keep(const fs::path& file, const fs::path& folder) {
  if (fs::is_directory(file)) throw std::invalid_argument(file.string() + " is a folder");
  (void)read_cases(file);
  fs::create_directories(folder);
  const fs::path kept = (folder / file.filename()).replace_extension(".in");
  const std::string text = read_file(file);
  if (!create_atomically(kept, text) && read_file(kept) != text) {
    throw std::invalid_argument(kept.string() + " holds another case; rename the file first");
  }
  std::cout << "Kept as " << printable(fs::proximate(kept).string())
            << ". Commit it, and every run checks it first.\n";
}

bool replay(PropertyRunner& runner, const std::vector<SavedCase>& cases) {
  if (!runner.replay(cases)) return false;
  if (cases.empty()) return true;
  std::cout << cases.size() << (cases.size() == 1 ? " saved case passes." : " saved cases pass.")
            << '\n'
            << std::flush;
  return true;
}

bool replay_all_saved(PropertyRunner& runner, const Flags& flags) {
  auto [cases, unreadable] = load_failures(failures_folder);
  for (const std::string& why : unreadable) std::cout << "Passed over: " << printable(why) << '\n';
  const SavedFailures regressions = load_failures(flags.regressions);
  // A regression that cannot be read guards nothing.
  if (!regressions.unreadable.empty()) throw std::invalid_argument(regressions.unreadable.front());
  cases.insert(cases.end(), regressions.cases.begin(), regressions.cases.end());
  return replay(runner, cases);
}

// NOLINTBEGIN(readability-identifier-naming): GoogleTest's names.

/// A fatal failure here keeps every test from running.
struct BeforeAllTests : testing::Environment {
  explicit BeforeAllTests(std::function<bool()> check) : saved_cases_pass(std::move(check)) {}
  void SetUp() override {
    if (!saved_cases_pass()) FAIL() << "A saved case still fails.";
  }
  std::function<bool()> saved_cases_pass;
};

struct PropertyTest : testing::Test {
  PropertyTest(PropertyRunner& runner, const Property& property)
      : runner(runner), property(property) {}
  void TestBody() override { runner.test(property); }
  PropertyRunner& runner;
  const Property& property;
};

// NOLINTEND(readability-identifier-naming)

int run_tests(PropertyRunner& runner, const Flags& flags) {
  // The short tests come first, so that most failures show within a second or two.
  std::multimap<int, const Property*> by_cases;
  for (const Property& property : properties()) by_cases.emplace(property.cases, &property);
  for (const auto& entry : by_cases) {
    const Property& property = *entry.second;
    testing::RegisterTest(property.suite.c_str(), property.test.c_str(), nullptr, nullptr,
                          "props/properties.cpp", 1,
                          [&] { return new PropertyTest(runner, property); });
  }
  if (flags.saved != "skip") {
    testing::AddGlobalTestEnvironment(
        new BeforeAllTests([&] { return replay_all_saved(runner, flags); }));
  }
  const int status = RUN_ALL_TESTS();
  // GoogleTest would pass with a mistyped filter. Only a shard may have nothing to do.
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  const bool matches_nothing =
      tests.reportable_test_count() == 0 && std::getenv("GTEST_TOTAL_SHARDS") == nullptr;
  if (!matches_nothing) return status;
  std::cerr << "No property ran. --gtest_list_tests gives their names.\n";
  return 1;
}

int run(const Flags& flags) {
  if (!flags.keep.empty()) return keep(flags.keep, flags.regressions), 0;
  PropertyRunner runner(failures_folder);
  const int status = !flags.replay.empty()   ? !replay(runner, read_cases(flags.replay))
                     : flags.saved == "only" ? !replay_all_saved(runner, flags)
                                             : run_tests(runner, flags);
  std::cout << runner.summary();
  return status;
}

}  // namespace
}  // namespace mazecheck

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  if (argc == 2 && (argv[1] == std::string("--help") || argv[1] == std::string("-h"))) {
    std::cout << '\n' << mazecheck::usage;
    return 0;
  }
  return mazecheck::run(mazecheck::flags_in({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::cerr << "properties: " << error.what() << '\n';
  return 2;
}
