#include "verify/export/test_data.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/files.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

TEST(HeavyTestData, FailsEveryMutantTwiceAndHasEveryAnswerAndWhatAPassNeeds) {
  std::vector<CorpusEntry> cases = pick_test_cases();
  std::ranges::sort(cases, {}, [](const CorpusEntry& test) { return test.puzzle.open_cells(); });
  EXPECT_LE(cases.size(), 60U);
  for (const Mutant& mutant : mutants()) {
    if (!mutant.is_wrong) continue;
    int failures = 0;
    for (auto test = cases.begin(); test != cases.end() && failures < 2; ++test) {
      failures += mutant.answer(test->puzzle) != test->answer ? 1 : 0;
    }
    EXPECT_EQ(failures, 2) << mutant.name;
  }
  for (const Mutant& mutant : mutant_product()) {
    if (!mutant.name.starts_with("middle-plate") || !mutant.name.ends_with("@half-the-orders")) {
      continue;
    }
    const auto fails = [&](const CorpusEntry& test) {
      return mutant.answer(test.puzzle) != test.answer;
    };
    EXPECT_TRUE(std::ranges::any_of(cases, fails)) << mutant.name;
  }
  for (const CorpusEntry& entry : corpus()) {
    EXPECT_GT(std::ranges::count(cases, entry.answer, &CorpusEntry::answer), 0) << entry.answer;
  }
  const auto has = [&](const std::string& name) {
    return std::ranges::any_of(cases,
                               [&](const CorpusEntry& test) { return test.name.ends_with(name); });
  };
  for (const CorpusEntry& entry : required_puzzles()) {
    EXPECT_TRUE(has(entry.name)) << entry.name;
  }
  EXPECT_TRUE(has("dense-all-open") && has("dense-unsolvable") && has("dense-slowest") &&
              has("haystack-10"));
}

TEST(TestData, IsWrittenWithATableAndOnlyIntoAnEmptyFolder) {
  const TemporaryFolder folder;
  const std::vector<CorpusEntry> cases{{"01-none", -1, "No cell.", Puzzle{}}};
  write_files(plain_layout(cases), folder.path());
  EXPECT_EQ(read_file(folder.path() / "01-none.in"), to_text(Puzzle{}));
  EXPECT_EQ(read_file(folder.path() / "01-none.ans"), "-1\n");
  EXPECT_TRUE(
      read_file(folder.path() / "README.md").ends_with("| 01-none | -1 | 0 | No cell. |\n"));
  EXPECT_THROW(write_files(plain_layout(cases), folder.path()), std::invalid_argument);
  EXPECT_THROW(write_files(plain_layout(cases), folder.path() / "README.md"),
               std::invalid_argument);
}

TEST(TestData, AsAPackageHasAStatementAndATimeLimitThatDomjudgeReads) {
  const Files files = icpc_layout({});
  const std::string& statement = files.at("problem_statement/problem.txt");
  EXPECT_TRUE(statement.starts_with("Five Plates\n"));
  EXPECT_NE(statement.find("a cube of 5 x 5 x 5 cells"), std::string::npos);
  EXPECT_EQ(statement.find_first_of("\\${}"), std::string::npos) << statement;
  // DOMjudge refuses a package in which these two differ.
  EXPECT_EQ(files.at("domjudge-problem.ini"), "timelimit = " + files.at(".timelimit"));
}

TEST(TestData, AsAPackageNeedsANameOfLowerCaseLettersAndDigits) {
  for (const char* folder : {"plates5", "My Problems/plates/", "/plates/."}) {
    EXPECT_TRUE(has_icpc_name(folder)) << folder;
  }
  for (const char* folder : {"My Maze", "Plates", "a/five-plates/", "plates.v2"}) {
    EXPECT_FALSE(has_icpc_name(folder)) << folder;
  }
}

TEST(TestData, LeavesNothingAfterAFailure) {
  const TemporaryFolder folder;
  const std::vector<CorpusEntry> cases{{"01", -1, "", Puzzle{}},
                                       {std::string(300, 'x'), -1, "", Puzzle{}}};
  EXPECT_THROW(write_files(plain_layout(cases), folder.path() / "new" / "data"), std::system_error);
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(TestData, ShowsNoFileIfItIsKilledWhileWriting) {
  const auto write_until_killed = [](const fs::path& folder) {
    (void)std::signal(SIGXFSZ, [](int) { (void)std::raise(SIGKILL); });
    const rlimit small_files{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &small_files);
    write_files({{"1.in", to_text(Puzzle{})}, {"2.in", std::string(2000, '0')}}, folder);
  };
  for (const char* name : {".", "new", "new/data/"}) {
    const TemporaryFolder folder;
    EXPECT_EXIT(write_until_killed(folder.path() / name), testing::KilledBySignal(SIGKILL), "");
    for (const fs::path& left : fs::directory_iterator(folder.path())) {
      EXPECT_TRUE(left.filename().string().starts_with('.')) << left;
    }
  }
}

TEST(TestData, HoldsAFileThatIsNoPuzzleWhileAnExistingFolderIsFilled) {
  const TemporaryFolder folder;
  // A folder cannot be moved onto that file, so the filling stops there.
  EXPECT_THROW(write_files({{"unfinished.in/1", ""}}, folder.path()), std::system_error);
  EXPECT_THROW(read_puzzle_file(folder.path() / "unfinished.in"), ParseError);
}

TEST(TestData, FillsTheFolderThatWasNamedAndLeavesNothingElse) {
  for (const char* name : {"", ".", "new/", "new/data", "missing/../new"}) {
    const TemporaryFolder folder;
    write_files({{"data/1.in", "text"}}, folder.path() / name);
    EXPECT_EQ(read_file((folder.path() / name / "data/1.in").lexically_normal()), "text");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1) << name;
  }
}

}  // namespace
}  // namespace mazecheck
