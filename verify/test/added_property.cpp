// One file adds a property with two cells and a new kind of argument. It is a test program of its
// own, since every driver then runs that property.
#include <gtest/gtest.h>

#include "base/files.hpp"
#include "fuzz/driver.hpp"
#include "fuzz/target.hpp"
#include "props/checks/registry.hpp"
#include "props/runner/runner.hpp"
#include "props/test/height.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {
namespace {

bool is_mended = false;
bool discards_all = false;

MAZECHECK_PROPERTY(Added, TwoCellsAreNeverFarApart,
                   (Solver & solver, Cell low, Cell high, Height height), .cases = 5'000) {
  RC_PRE(!discards_all);
  RC_CLASSIFY(low.layer == high.layer, "in one layer");
  solver.answer({});
  RC_ASSERT(is_mended || high.layer - low.layer < 2 || height.layers < 3);
}

const Property& added() { return Added_TwoCellsAreNeverFarApart_property(); }

Runner runner_saving_in(const std::filesystem::path& folder) {
  const auto next_steps = [](const std::filesystem::path& file) { return file.string(); };
  return {built_in_solver(), reference_oracle(), {{1, std::nullopt}, folder, next_steps}};
}

Report verified(const std::filesystem::path& folder, std::vector<SavedCase> replay = {}) {
  return run_verification(built_in_solver(),
                          {{.cases = 100, .property = "added", .out = folder}, std::move(replay)},
                          reference_oracle());
}

/// The folder's one failure is the smallest that there is, and fails until the property is mended.
void expect_smallest_and_replayed(const std::filesystem::path& folder) {
  const std::vector<SavedCase> saved = load_failures(folder).cases;
  ASSERT_EQ(saved.size(), 1U);
  EXPECT_TRUE(read_file(saved[0].file)
                  .ends_with("# mazecheck property added\n# mazecheck cell 0\n"
                             "# mazecheck cell 50\n# mazecheck height 3\n"));
  for (const bool mended : {true, false}) {
    is_mended = mended;
    EXPECT_EQ(runner_saving_in("").replay(saved).problem.has_value(), !mended);
    EXPECT_EQ(verified("", saved).verdict, mended ? Verdict::pass : Verdict::harness_error);
  }
}

TEST(AddedProperty, IsDrawnShrunkSavedAndReplayedByTheRunner) {
  const TemporaryFolder folder;
  EXPECT_TRUE(runner_saving_in(folder.path()).test(added()).problem);
  expect_smallest_and_replayed(folder.path());
}

TEST(AddedProperty, IsDrawnShrunkSavedAndReplayedByVerify) {
  const TemporaryFolder folder;
  EXPECT_EQ(verified(folder.path()).verdict, Verdict::harness_error);
  expect_smallest_and_replayed(folder.path());
}

TEST(AddedProperty, IsDrawnShrunkSavedAndReplayedByTheFuzzTarget) {
  const TemporaryFolder folder;
  const auto fuzz_until_it_fails = [&](bool is_fuzzing) {
    std::filesystem::current_path(folder.path());
    fuzz::Driver::is_fuzzing = is_fuzzing;
    for (std::uint8_t cell = 0; cell < 50; ++cell) LLVMFuzzerTestOneInput(&cell, 1);
  };
  EXPECT_DEATH(fuzz_until_it_fails(true), "FINDING: added");
  EXPECT_DEATH(fuzz_until_it_fails(false), "FINDING: added");
  expect_smallest_and_replayed(folder.path() / default_failures_folder);
}

TEST(HeavyAddedProperty, EarnsNoPassFromCasesThatItDiscards) {
  discards_all = true;
  const Report report = verified("");
  EXPECT_EQ(report.verdict, Verdict::inconclusive);
  EXPECT_EQ(report.cases, 0);
  EXPECT_TRUE(runner_saving_in("").test(added()).problem);
  discards_all = false;
}

}  // namespace
}  // namespace mazecheck
