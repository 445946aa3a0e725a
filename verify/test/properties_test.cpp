// Each property as `verify` runs it.
#include <gtest/gtest.h>

#include <set>

#include "props/test/wrong_solvers.hpp"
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
  EXPECT_EQ(report.cases, GetParam() == "thread-independence" ? 5 : 4);
}

TEST_P(HeavyProperty, FailsOnAWrongSuspect) {
  Suspect suspect = solver_that_breaks(GetParam());
  suspect.check_against_reference = false;
  VerifyOptions many = options(2000);
  const bool is_a_race = GetParam() == "thread-independence";
  many.jobs = is_a_race ? 2 : 1;
  const Report report = verify(suspect, many);
  // Asked again, a solver may no longer be in the state that made it wrong.
  EXPECT_TRUE(report.verdict == Verdict::wrong_answer ||
              (GetParam().ends_with("independence") && report.verdict == Verdict::flaky));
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
  // Agreement and the bound have a case each, and the next two are the turned pair.
  int runs = 0;
  Suspect suspect =
      suspect_from([&](const Puzzle& puzzle) { return ++runs < 4 ? solve(puzzle).answer : 0; });
  suspect.runs_in_own_process = true;
  const Report report = verify(suspect, options);
  EXPECT_EQ(counterexample_of(report).property, "agreement");
  EXPECT_EQ(report.properties.at(2).name, "rotation-invariance");
  EXPECT_FALSE(report.properties.at(2).passed);
}

TEST(HeavyPlan, GivesTheBuiltInSolverVolumeEveryEntranceAndNoSayInItsCases) {
  const Suspect suspect = built_in_solver();
  const Plan plan(suspect, {test_options()});
  std::map<std::string_view, int> cases;
  std::set<Cell> entrances;
  std::set<std::uint32_t> simd_targets;
  for (std::int64_t index = 0, total = 0; total < full_run_cases; ++index) {
    const PlannedCase next = plan.at(index).value();
    ASSERT_FALSE(next.family != nullptr && next.family->uses_solver);
    total += next.check->cases;
    ++cases[next.check->property->name];
    if (next.check->property->name != "agreement") continue;
    const Case given = plan.draw(next, {setup_for(suspect)});
    entrances.insert(given.corner);
    if (given.simd_target) simd_targets.insert(*given.simd_target % simd_target_count());
  }
  EXPECT_EQ(std::ssize(simd_targets), simd_target_count());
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
