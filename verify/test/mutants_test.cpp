#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "props/puzzles/oracle.hpp"
#include "props/puzzles/snakes.hpp"
#include "verify/corpus/exposure.hpp"
#include "verify/mutants/mistakes.hpp"
#include "verify/score/score.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

/// The true cause of each wrong mutant, by a pattern that matches the start of its name.
struct TrueCause {
  const char* mutants;
  const char* words;
  /// A broken rule or a misprint accounts for its answers, so no mutant is looked for.
  bool is_complete = false;
};

constexpr auto true_causes = std::to_array<TrueCause>({
    {"diagonal-steps|mistyped-direction", "It takes diagonal steps.", true},
    {"flat-index|column-unchecked", "It steps off the end of a row or layer", true},
    {"negative-index", "It steps from coordinate 0 to 4", true},
    {"entrance-unchecked", "It does not check that the entrance, or the exit, is open.", true},
    {"ends-unchecked", "It checks neither the entrance nor the exit.", true},
    {"any-top-corner", "It ends at a corner that is not opposite its entrance.", true},
    {"zero-is-open", "It takes 0 for open and 1 for blocked.", true},
    {"also-flips", "It flips a plate over.", true},
    {"reuses-plates", "It uses a plate twice.", true},
    {"counts-cells", "It counts 1 too many", true},
    {"zero-for-no-route", "It prints 0 instead of -1", true},
    {"never-down", "must move down a layer"},
    {"never-north", "must move north, to the previous row"},
    {"never-west", "must move west, to the previous column"},
    {"never-leaves-top|never-back|three-ways|needs-open", "a move or a cell that its search lacks"},
    {"forward-only|queue-of-25|infinity", "a cap on length"},
    {"checks-wrong-corner", "as when axes are swapped"},
    {"stack-|ring-of-8", "not sure to find the shortest"},
    {"queue-of-100", "the size of its queue"},
    {"last-cell-unread", "lost the last cell of its input"},
    {"plates-on-wrong-axis", "took rows or columns for layers"},
    {"middle-plate|skips-first-and-last|equal-counts", "when the same plates come another way"},
    {"never-turns|three-turns|half-turns|turn|transposes|third-turn|.*-layer-unturned|reversal|"
     "corner-test|mirror-symmetric",
     "it misses a turn"},
    {"given-order|first-plate|first-sixty|permutes|cube-key-ignores", "its loop over orders"},
    {"bound-too-tight|first-route|first-solvable|stops-at|last-route", "when it stops or prunes"},
    {"failure-overwrites-best", "does to its minimum"},
    {"mirror-twins|equal-plates|half-symmetric", "what it skips as a duplicate"},
    {"cube-key-overflows|marks-cleared", "state left by an earlier stacking"},
    {"marks-kept-after-success", "what a successful search leaves behind"},
    {"queue-kept-after-success", "what one search leaves for the next"},
    {"needs-two-cells-a-plate", "^It answers as if"},  // No experiment finds this one.
});

// std::regex would take seconds to compile.
bool has_match(const std::string& text, const std::string& pattern) {
  return testing::Matcher<std::string>(testing::ContainsRegex(pattern)).Matches(text);
}

using HeavyMutant = testing::TestWithParam<std::string>;

TEST_P(HeavyMutant, IsCaughtAndExplainedIfWrongAndPassesIfRight) {
  const Mutant& mutant = mutant_named(GetParam());
  RunOptions options = test_options();
  options.cases = mutant.is_wrong ? 500 : 100;
  options.explain_seconds = 1e9;
  // It reports no time, since only a quick suspect is matched and the machine may be busy.
  Callee untimed =
      posing_as_a_program([&](const Puzzle& puzzle) { return answered(mutant.answer(puzzle)); });
  untimed.abilities = {Ability::in_process};
  const Report report = verify(untimed, options);
  ASSERT_EQ(report.verdict, mutant.is_wrong ? Verdict::wrong_answer : Verdict::pass);
  if (!mutant.is_wrong) return;
  const Counterexample& found = counterexample_of(report);
  EXPECT_EQ(found.actual, std::to_string(mutant.answer(found.puzzle)));
  const auto* truth = std::ranges::find_if(true_causes, [&](const TrueCause& one) {
    return has_match(mutant.name, fmt::format("^({})", one.mutants));
  });
  ASSERT_NE(truth, true_causes.end());
  const std::string& cause = found.likely_cause;
  EXPECT_TRUE(has_match(cause, truth->words)) << cause;
  EXPECT_NE(cause.ends_with("It answers as if it " + mutant.description + "."), truth->is_complete)
      << cause;
}

INSTANTIATE_TEST_SUITE_P(Mutants, HeavyMutant, testing::ValuesIn(names_in(mutants())), test_name);

TEST(Mutants, RunWithinTheirArrays) {
  for (const Mutant& mutant : mutants()) {
    const int answer = mutant.answer(corpus_puzzle("twins-4"));
    EXPECT_TRUE(answer >= -1 && answer < cube_cells) << mutant.name;
  }
}

TEST(HeavyMutants, ComeFromARecipeThatIsRightHoweverItIsOrganised) {
  // No search ever steps into the entrance, so this mistake changes nothing.
  for (const std::string way :
       {"one-diagonal", "four-diagonals", "fixed-floor", "half-the-orders"}) {
    const Mutant& mutant = mutant_named("never-at-000@" + way);
    for (const CorpusEntry& entry : named_puzzles()) {
      EXPECT_EQ(mutant.answer(entry.puzzle), entry.answer) << mutant.name << ' ' << entry.name;
    }
  }
}

TEST(HeavyMutants, OfHashesStaleMarksAndSamplesAreExposedByTheCorpus) {
  for (const char* name :
       {"cube-hash-of-16-bits@half-the-orders", "byte-stamps@half-the-orders",
        "marks-kept-after-failure@four-diagonals", "distances-kept@four-diagonals",
        "samples-20000-stackings@one-diagonal", "byte-stamps@four-diagonals",
        "marks-kept-after-success@four-diagonals", "middle-plate-4-lacks-turn-1@half-the-orders"}) {
    const Mutant& mutant = mutant_named(name);
    const auto is_wrong_on = [&](const CorpusEntry& entry) {
      return mutant.answer(entry.puzzle) != entry.answer;
    };
    EXPECT_TRUE(std::ranges::any_of(corpus(), is_wrong_on)) << name;
    // A mutant that is wrong on everything would show nothing about the corpus.
    EXPECT_FALSE(std::ranges::all_of(corpus(), is_wrong_on)) << name;
  }
}

TEST(HeavyMutants, AreExposedByAnnealingEvenOnFourDiagonals) {
  const Mutant& mutant = mutant_named("never-at-211@four-diagonals");
  const Puzzle puzzle = anneal_against(mutant, 1, 100'000).value();
  EXPECT_NE(mutant.answer(puzzle), reference_answer(puzzle));
}

TEST(HeavyMutants, ThatLeaveStaleMarksAreExposedByAnnealing) {
  const Mutant& mutant = mutant_named("marks-kept-after-success");
  const Puzzle puzzle = anneal_against(mutant, 1, 2'000).value();
  EXPECT_NE(mutant.answer(puzzle), reference_answer(puzzle));
}

TEST(HeavyMutants, ThatLackOneDirectionInOneLayerRowOrColumnAreCaughtByTheCorpus) {
  for (const int diagonals : {1, 4}) {
    for (const Cell direction : directions) {
      for (int place = 0; place < 3 * side; ++place) {
        const auto axis = std::array{&Cell::layer, &Cell::row, &Cell::column}[place / side];
        const int target = place % side + direction.*axis;
        if (target < 0 || target == side) continue;  // There is no such move to miss.
        Recipe recipe;
        if (diagonals == 4) try_four_diagonals(recipe);
        forbid_moves(recipe, [&](Cell from, Cell step) {
          return step == direction && from.*axis == place % side;
        });
        const auto is_caught = [answer = RecipeSolver(recipe)](const CorpusEntry& entry) {
          return entry.name.starts_with("directions") && answer(entry.puzzle) != entry.answer;
        };
        EXPECT_TRUE(std::ranges::any_of(named_puzzles(), is_caught))
            << diagonals << ' ' << direction.index() << ' ' << place;
      }
    }
  }
}

TEST(HeavyMutants, AreScoredBesideUniformRandomInput) {
  const Score result = score(mutant_named("never-leaves-top"), 2, [] { return false; });
  std::vector<int> caught(result.catches.size());
  std::ranges::transform(result.catches, caught.begin(), &Catches::caught);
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
  scores.rows.front().catches[0].caught = 2;
  EXPECT_FALSE(scores.passed());
  scores.rows.front().catches[0].caught = 3;
  scores.rows.back().catches[0].caught = 1;
  EXPECT_FALSE(scores.passed());
}

}  // namespace
}  // namespace mazecheck
