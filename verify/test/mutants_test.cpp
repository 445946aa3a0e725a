#include <gtest/gtest.h>

#include <algorithm>

#include "verify/mutants/recipe.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

using HeavyMutant = testing::TestWithParam<std::string>;

TEST_P(HeavyMutant, IsCaughtAndNamedIfWrongAndPassesIfRight) {
  const Mutant& mutant = mutant_named(GetParam());
  VerifyOptions options = test_options();
  options.cases = 200;
  options.explain_seconds = 1e9;
  const Report report = verify(suspect_from(mutant), options);
  ASSERT_EQ(report.verdict, mutant.is_wrong ? Verdict::wrong_answer : Verdict::pass);
  if (!mutant.is_wrong) return;
  const Counterexample& found = counterexample_of(report);
  EXPECT_EQ(found.actual, std::to_string(mutant.answer(found.puzzle)));
  EXPECT_EQ(found.likely_cause, "It answers as if it " + std::string(mutant.habit) + ".");
}

INSTANTIATE_TEST_SUITE_P(Mutants, HeavyMutant, testing::ValuesIn(names_in(mutants())), test_name);

TEST(Mutants, AreManyAndSomeAreRight) {
  EXPECT_GE(std::ranges::count(mutants(), true, &Mutant::is_wrong), 40);
  EXPECT_GE(std::ranges::count(mutants(), false, &Mutant::is_wrong), 6);
}

TEST(Mutants, RunWithinTheirArrays) {
  for (const Mutant& mutant : mutants()) {
    const int answer = mutant.answer(corpus_puzzle("twins-4"));
    EXPECT_TRUE(answer >= -1 && answer < cube_cells) << mutant.name;
  }
}

TEST(HeavyMutants, ComeFromARecipeThatIsRight) {
  for (const CorpusEntry& entry : corpus()) {
    EXPECT_EQ(cook(Recipe())(entry.puzzle), entry.answer) << entry.name;
  }
}

TEST(HeavyMutants, AreScoredBesideUniformRandomInput) {
  const Score result = score(mutant_named("never-leaves-top"), 2, [] { return false; });
  std::vector<int> caught(result.tallies.size());
  std::ranges::transform(result.tallies, caught.begin(), &Tally::caught);
  EXPECT_EQ(caught, (std::vector{2, 2, 0, 0}));
  const Scores scores{2, {result}};
  EXPECT_NE(to_text(scores).find("1 of 1       1 of 1       0 of 1       0 of 1"),
            std::string::npos)
      << to_text(scores);
  EXPECT_NE(to_json(scores).find(R"("uniform_50":{"caught":0,"median_cases":null)"),
            std::string::npos);
}

TEST(Mutants, FailTheScoreIfOneSurvivesOrIsAccused) {
  Scores scores{3};
  for (const Mutant& mutant : mutants()) {
    scores.rows.push_back({&mutant, {{mutant.is_wrong ? 3 : 0}}});
  }
  EXPECT_TRUE(scores.passed());
  scores.rows.front().tallies[0].caught = 2;
  EXPECT_FALSE(scores.passed());
  scores.rows.front().tallies[0].caught = 3;
  scores.rows.back().tallies[0].caught = 1;
  EXPECT_FALSE(scores.passed());
}

}  // namespace
}  // namespace mazecheck
