#include "props/checks/property_table.hpp"

#include <gtest/gtest.h>

#include <set>

#include "props/test/wrong_solvers.hpp"
#include "verify/run/check.hpp"
#include "verify/run/plan.hpp"
#include "verify/run/verify.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

class EveryProperty : public testing::TestWithParam<std::string> {
 protected:
  static VerifyOptions options(int cases) {
    VerifyOptions options = test_options();
    options.property = GetParam();
    options.cases = cases;
    options.shrink_runs = 50;
    return options;
  }
};
using HeavyProperty = EveryProperty;

TEST_P(EveryProperty, HoldsOnSparsePuzzles) {
  VerifyOptions sparse = options(4);
  sparse.use_corpus = false;
  sparse.family = "needle";
  const Report report = verify(built_in_solver(), sparse);
  EXPECT_EQ(report.verdict, Verdict::pass) << to_text(report);
  EXPECT_EQ(report.cases, 4);
}

TEST_P(HeavyProperty, FailsOnAWrongSuspect) {
  Suspect suspect = solver_that_breaks(GetParam());
  suspect.check_against_reference = false;
  const Report report = verify(suspect, options(2000));
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_EQ(counterexample_of(report).property, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Laws, EveryProperty, testing::ValuesIn(names_in(properties())), test_name);
INSTANTIATE_TEST_SUITE_P(Laws, HeavyProperty, testing::ValuesIn(names_in(properties())), test_name);

TEST(Laws, ABrokenLawIsBlamedOnThePuzzleThatIsWrongAndShowsTheOther) {
  // The suspect is right on the puzzle as given, and on no other presentation of it.
  const Puzzle given = corpus_puzzle("needle-1");
  const Suspect suspect = suspect_from(
      [&](const Puzzle& puzzle) { return puzzle == given ? solve(puzzle).answer : no_route; });
  VerifyOptions options = test_options();
  options.property = "rotation-invariance";
  options.replay = {given};
  options.shrink_runs = 0;
  const Counterexample found = counterexample_of(verify(suspect, options));
  EXPECT_NE(found.puzzle, given);
  EXPECT_EQ(found.expected, 26);
  EXPECT_EQ(found.illustration.value().plates, given);
}

TEST(Laws, OneThatTheSuspectBreaksIsNotListedAsPassed) {
  VerifyOptions options = test_options();
  options.use_corpus = false;
  options.family = "needle";
  options.shrink_runs = 0;
  // The first case is agreement's, and the next two are the turned pair.
  int runs = 0;
  const Report report = verify(
      suspect_from([&](const Puzzle& puzzle) { return ++runs < 3 ? solve(puzzle).answer : 0; }),
      options);
  EXPECT_EQ(counterexample_of(report).property, "agreement");
  EXPECT_EQ(report.properties.at(1).name, "rotation-invariance");
  EXPECT_FALSE(report.properties.at(1).passed);
}

TEST(HeavyPlan, GivesTheBuiltInSolverVolumeEveryEntranceAndNoSayInItsCases) {
  std::vector<const Property*> all;
  for (const Property& property : properties()) all.push_back(&property);
  const Plan plan(all, {}, built_in_solver(), {});
  std::map<std::string_view, int> cases;
  std::set<Cell> entrances;
  for (std::int64_t index = 0, total = 0; total < full_volume; ++index) {
    const Slot slot = plan.at(index).value();
    ASSERT_FALSE(slot.family != nullptr && slot.family->uses_solver);
    total += slot.property->runs;
    ++cases[slot.property->name];
    if (slot.property->name == "agreement") entrances.insert(plan.draw(slot).variation.corner);
  }
  for (const char* name : {"rotation-invariance", "corner-symmetry", "permutation-equivalence"}) {
    EXPECT_GE(cases[name], 20'000) << name;
  }
  EXPECT_GE(cases["agreement"], 500);
  EXPECT_EQ(entrances.size(), 8U);
}

TEST(HeavyLaws, AFailureOfTheBuiltInSolverShowsTheReferencesRoute) {
  Suspect suspect = solver_that_breaks("planted-bound");
  VerifyOptions options = test_options();
  options.property = "planted-bound";
  options.use_corpus = false;
  const Counterexample found = counterexample_of(verify(suspect, options));
  EXPECT_LE(found.puzzle.open_cells(), 15);
  EXPECT_EQ(found.solution.value().answer, found.expected);
}

}  // namespace
}  // namespace mazecheck
