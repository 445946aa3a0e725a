// A program written against what release 1.1.0 added to the public headers. It must compile and
// pass as it stands, in every later version: add to it, but change nothing.
#include <mazecheck/fuzz/target.hpp>
#include <mazecheck/props/edits.hpp>
#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/rapidcheck.hpp>
#include <set>

#ifndef MAZECHECK_FUZZ_TARGET
#error "MAZECHECK_FUZZ_TARGET is gone"
#endif

namespace release_1_1_0 {

using namespace mazecheck;

constexpr Puzzle edges{{0b10000'10000'10000'10000'11111, 1 << 24, 1 << 24, 1 << 24, 1 << 24}};

int answer_of(const Puzzle& puzzle) { return solve(puzzle).answer; }

MAZECHECK_TEST_SUITE(ReleasedSuite, built_in_solver(), {.replay = {edges}, .out = ""});

TEST(Released, TheSuiteKeepsItsTestNames) {
  std::set<std::string> names;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int index = 0; index < all.total_test_suite_count(); ++index) {
    const testing::TestSuite& suite = *all.GetTestSuite(index);
    if (suite.name() != std::string("ReleasedSuite")) continue;
    for (int test = 0; test < suite.total_test_count(); ++test) {
      names.insert(suite.GetTestInfo(test)->name());
    }
  }
  for (const char* name :
       {"agreement", "rotation_invariance", "permutation_equivalence", "corner_symmetry",
        "legal_route", "planted_bound", "mirror_invariance", "opening_never_hurts",
        "blocking_off_route", "answer_range", "cube_agreement", "cube_symmetry", "round_trip"}) {
    EXPECT_TRUE(names.contains(name)) << name;
  }
}

RC_GTEST_PROP(ReleasedProperty, TakesEachArgument,
              (Puzzle puzzle, Turns turns, Order order, Cell cell)) {
  const int answer = answer_of(puzzle);
  RC_TAG(cell.layer);
  RC_ASSERT(answer_of(mirrored(reordered(turned(puzzle, turns), order))) == answer);
  RC_ASSERT(rank_of(answer_of(with_cell(puzzle, cell, true))) <= rank_of(answer));
}

RC_GTEST_PROP(ReleasedProperty, DrawsFromAFamily, ()) {
  RC_ASSERT(answer_of(*puzzles("needle")) != no_route);
  RC_ASSERT(answer_of(*puzzles()) <= cube_cells);
}

TEST(Released, ValuesPrint) {
  std::ostringstream text;
  text << edges << exit_cell << rc::toString(Turns{{0, 1, 2, 3, 0}})
       << rc::toString(Order{{4, 3, 2, 1, 0}});
  EXPECT_TRUE(text.str().ends_with("cell {4, 4, 4}turns {0, 1, 2, 3, 0}order {4, 3, 2, 1, 0}"));
}

TEST(Released, OptionsAreNumbers) {
  VerifyOptions options{3, 10, 1e9};
  options.cases *= 3;
  options.cases += std::size_t{4};
  options.cases = options.cases / 2;
  options.seconds /= 10;
  const std::int64_t cases = options.cases;
  const double seconds = options.seconds;
  EXPECT_EQ(std::to_string(options.cases), "17");
  EXPECT_EQ(seconds, 1e8);
  options.out.clear();
  EXPECT_EQ(verify(suspect_from(answer_of), options).cases, cases);
}

TEST(Released, OptionsTakeReferencesAndPointers) {
  VerifyOptions options{.out = ""};
  std::istringstream("7 0.5") >> options.cases >> options.quick_seconds;
  double* seconds = &options.quick_seconds;
  *seconds -= 0.5;
  --options.cases;
  EXPECT_EQ(options.cases++, 6);
  EXPECT_EQ(verify(suspect_from(answer_of), options).cases, 7);
}

TEST(Released, AQuickFunctionGoesOn) {
  const VerifyOptions options{.cases = 1, .family = "uniform", .out = "", .quick_seconds = 1e9};
  int runs = 0;
  const auto wrong_later = [&](const Puzzle& puzzle) {
    return ++runs > 600 ? 0 : answer_of(puzzle);
  };
  EXPECT_TRUE(is_fault(verify(suspect_from(wrong_later), options).verdict));
  runs = 0;
  EXPECT_FALSE(solves_puzzles(wrong_later, {.family = "uniform", .use_corpus = false, .out = ""}));
}

TEST(Released, OutcomesAndReportsHaveTheirLaterMembers) {
  const Suspect chatty{.run = [](const Puzzle&, const Cancelled&) {
    return Outcome{.verdict = Verdict::bad_output,
                   .actual = "answer:\n-1",
                   .seconds = 1,
                   .cpu_seconds = 0.5,
                   .peak_memory_bytes = 9,
                   .last_line = -1,
                   .has_read_input = true};
  }};
  const Report report = verify(chatty, {.replay = {Puzzle{}}, .out = ""});
  EXPECT_EQ(std::tie(report.slowest_cpu_seconds, report.peak_memory_bytes), std::tuple(0.5, 9));
  EXPECT_FALSE(report.mistakes_exposed);
  EXPECT_TRUE(report.property_seconds.contains("agreement"));
  Counterexample found = report.counterexample.value();
  EXPECT_EQ(found.why_no_route, "no cell is open");
  found.illustration = Illustration{.caption = "c", .plates = edges, .route = {}, .marked = {}};
  EXPECT_NE(to_text({.counterexample = found}).find("\nc:\n"), std::string::npos);
}

}  // namespace release_1_1_0
