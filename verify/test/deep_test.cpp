// The long tier. MAZECHECK_SEED gives it fresh cases.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <mazecheck/solver/text.hpp>
#include <thread>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"
#include "solver/search/flood.hpp"
#include "verify/corpus/exposure.hpp"
#include "verify/families/families.hpp"
#include "verify/score/score.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

std::uint64_t deep_seed() {
  const char* setting = std::getenv("MAZECHECK_SEED");
  return setting == nullptr ? 1 : std::stoull(setting);
}

/// The work is cut into parts, which ctest runs side by side.
constexpr int parts = 10;
using DeepPart = testing::TestWithParam<int>;

TEST_P(DeepPart, OfTwentyThousandPuzzlesAgreesWithTheReference) {
  constexpr int count = 20'000 / parts;
  for (int index = GetParam() * count; index < (GetParam() + 1) * count; ++index) {
    const Puzzle puzzle = generate(family_in_turn(index), deep_seed(), index).puzzle;
    // The entrances take turns: all of them on each puzzle would take four times as long.
    const int expected =
        reference::answer_from(to_reference(puzzle), reference::corners[index % 8]);
    for (const search::Kernel& kernel : search::kernels()) {
      ASSERT_EQ(solve_with(kernel, puzzle).answer, expected)
          << kernel.name << ' ' << to_digits(puzzle);
    }
  }
}

TEST_P(DeepPart, OfTheNeedlesHasOneAnswerInAllItsPresentations) {
  const Puzzle needle =
      generate(named(families(), "needle", "family"), deep_seed(), GetParam()).puzzle;
  const int expected = reference_answer(needle);
  for (const Order& order : all_orders()) {
    for (int turns = 0; turns < 1024; ++turns) {
      Stacking stacking;
      for (int layer = 0; layer < side; ++layer) {
        stacking[layer] = {order[layer], turns >> 2 * layer & 3};
      }
      const Puzzle puzzle = stacked(needle, stacking);
      ASSERT_EQ(solve(puzzle).answer, expected) << to_digits(puzzle);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Parts, DeepPart, testing::Range(0, parts));

// A pass reports these counts.
TEST(DeepScore, OfTheCorpusIsAsItsFileSays) {
  std::vector<const Mutant*> left;
  for (const Mutant& mutant : mutant_product()) left.push_back(&mutant);
  for (int claimed = 0; const CorpusEntry& entry : corpus()) {
    if (entry.exposes == 0) continue;
    const Candidate candidate(entry.puzzle);
    std::erase_if(left, [&](const Mutant* mutant) { return candidate.exposes(*mutant); });
    ASSERT_GE(mutant_product().size() - left.size(), claimed += entry.exposes) << entry.name;
  }
}

TEST(DeepScore, MeetsItsGoalsOnTenSeeds) {
  const int jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  const Scores scores = score_all(10, jobs, [] { return false; }, [](std::int64_t) {});
  std::cout << to_text(scores);
  ASSERT_TRUE(scores.passed());
  std::vector<std::int64_t> medians;
  int caught_by_families = 0;
  for (const Score& row : scores.rows) {
    if (!row.mutant->is_wrong) continue;
    EXPECT_LE(row.catches[0].worst_cases, 200) << row.mutant->name;
    medians.push_back(row.catches[0].median_cases.value_or(score_cases));
    caught_by_families += row.catches[1].caught == scores.seeds ? 1 : 0;
  }
  std::ranges::sort(medians);
  EXPECT_LE(medians[medians.size() / 2], 10);
  EXPECT_GE(100 * caught_by_families, 95 * std::ssize(medians));
}

}  // namespace
}  // namespace mazecheck
