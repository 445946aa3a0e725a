// Each property as `verify` runs it.
#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "props/puzzles/forcing.hpp"
#include "props/test/wrong_solvers.hpp"
#include "verify/run/plan.hpp"
#include "verify/run/verify.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

class EveryProperty : public testing::TestWithParam<std::string> {
 protected:
  static RunOptions options(int cases) {
    RunOptions options = test_options();
    options.property = GetParam();
    options.cases = cases;
    options.shrink_runs = 50;
    return options;
  }
};
using HeavyProperty = EveryProperty;

TEST_P(EveryProperty, HoldsOnSparsePuzzles) {
  RunOptions sparse = options(4);
  sparse.family = "needle";
  const Report report = run_verification(built_in_solver(), sparse, reference_oracle());
  EXPECT_EQ(report.verdict, Verdict::pass) << to_text(report);
  EXPECT_EQ(report.cases, std::max(property_named(GetParam()).answers, 4));
}

TEST_P(HeavyProperty, FailsOnAWrongSuspect) {
  const Callee suspect = solver_that_breaks(GetParam());
  RunOptions many = options(2000);
  const bool is_a_race = GetParam() == "thread-independence";
  many.jobs = is_a_race ? 2 : 1;
  const TemporaryFolder folder;
  many.out = folder.path();
  const Report report = verify(suspect, many);
  // Asked again, a solver may no longer be in the state that made it wrong.
  EXPECT_TRUE(report.verdict == Verdict::wrong_answer ||
              (GetParam().ends_with("independence") && report.verdict == Verdict::flaky));
  // The saved file names the property that really failed. Agreement's names none, and a forced
  // route is cut down to its one wrong call.
  const Property* saved = read_cases(counterexample_of(report).file).at(0).property;
  EXPECT_EQ(saved == nullptr ? "agreement" : saved->name,
            GetParam() == "forced-route" ? "planted-bound" : GetParam());
}

INSTANTIATE_TEST_SUITE_P(Properties, EveryProperty,
                         testing::ValuesIn(names_in(std::span(properties()))), test_name);
INSTANTIATE_TEST_SUITE_P(Properties, HeavyProperty,
                         testing::ValuesIn(names_in(std::span(properties()))), test_name);

TEST(Properties, ABrokenOneIsBlamedOnThePuzzleThatIsWrongAndShowsTheOther) {
  // The suspect is right on the puzzle as given, and on no other presentation of it.
  const Puzzle given = corpus_puzzle("needle-1");
  const Suspect suspect = suspect_from(
      [&](const Puzzle& puzzle) { return puzzle == given ? solve(puzzle).answer : no_route; });
  RunOptions options = test_options();
  options.property = "rotation-invariance";
  options.replay = cases_of({given});
  options.shrink_runs = 0;
  const Counterexample found = counterexample_of(verify(suspect, options));
  EXPECT_NE(found.puzzle, given);
  EXPECT_EQ(found.expected, 26);
  EXPECT_EQ(found.illustration.value().plates, given);
}

TEST(Properties, OneThatTheSuspectBreaksIsNotListedAsPassed) {
  RunOptions options = test_options();
  options.family = "needle";
  options.shrink_runs = 0;
  // Agreement and the bound have a case each, and the next two are the turned pair.
  int runs = 0;
  const Callee suspect = posing_as_a_program(
      [&](const Puzzle& puzzle) { return answered(++runs < 4 ? solve(puzzle).answer : 0); });
  const Report report = verify(suspect, options);
  EXPECT_EQ(counterexample_of(report).property, "agreement");
  EXPECT_EQ(report.properties.at(2).name, "rotation-invariance");
  EXPECT_FALSE(report.properties.at(2).passed);
}

TEST(HeavyPlan, GivesTheBuiltInSolverVolumeEveryEntranceAndNoSayInItsCases) {
  const Callee suspect = built_in_solver();
  const Oracle oracle = reference_oracle();
  Isolation isolation({}, {});
  const Plan plan(suspect, oracle, test_options());
  std::map<std::string_view, int> cases;
  std::set<Cell> entrances;
  std::set<std::size_t> simd_targets;
  for (std::int64_t index = 0, total = 0; total < full_run_cases; ++index) {
    const PlannedCase next = plan.at(index).value();
    ASSERT_FALSE(next.family != nullptr && next.family->uses_solver);
    total += next.property->answers;
    ++cases[next.property->name];
    if (next.property->name != "agreement") continue;
    const Case values = plan.draw(next, {suspect, oracle, false, isolation});
    entrances.insert(*argument_in<Corner>(values));
    if (const auto target = plan.simd_target_for(next, suspect)) simd_targets.insert(*target);
  }
  EXPECT_EQ(simd_targets.size(), suspect.simd_targets.size());
  for (const char* name : {"rotation-invariance", "corner-symmetry", "permutation-equivalence"}) {
    EXPECT_GE(cases[name], 20'000) << name;
  }
  EXPECT_GE(cases["agreement"], 500);
  EXPECT_EQ(entrances.size(), 8U);
}

TEST(HeavyProperties, AFailureOfTheBuiltInSolverShowsARouteThatTheReferenceBearsOut) {
  RunOptions options = test_options();
  options.property = "planted-bound";
  options.use_corpus = false;
  const Counterexample found = counterexample_of(run_verification(
      solver_that_breaks("everything, on one SIMD target"), options, reference_oracle()));
  EXPECT_LE(found.puzzle.open_cells(), 15);
  EXPECT_EQ(found.expected, reference_answer(found.puzzle));
  EXPECT_EQ(found.solution.value().answer, found.expected);
  EXPECT_EQ(route_problem(found.puzzle, *found.solution), std::nullopt);
}

TEST(Properties, DeclareHowManyAnswersTheyAskFor) {
  const Callee solver = built_in_solver();
  const Oracle oracle = solver_oracle();
  Isolation isolation({}, {});
  for (const Property* property : properties()) {
    const Checker checker{solver, oracle, false, isolation};
    const CaseResult result = checker.check(*property, case_around(*property, {}, 1), 0);
    const auto solved = std::ranges::count_if(
        result.exchanges, [](const Exchange& made) { return made.call.solves_the_puzzle(); });
    const auto asked = std::max<std::ptrdiff_t>(solved, 1);
    EXPECT_EQ(property->answers, property == &forced_route_property()
                                     ? std::min<std::ptrdiff_t>(asked, Forcing::rounds)
                                     : asked)
        << property->name;
  }
}

}  // namespace
}  // namespace mazecheck
