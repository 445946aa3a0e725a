// Each cause must be found for a suspect that has it, in a few runs, and for no other.
#include "verify/explain/explain.hpp"

#include <gtest/gtest.h>

#include <set>

#include "props/puzzles/snakes.hpp"
#include "verify/mutants/mistakes.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

/// The function poses as a slow program, so that no mutant is matched and only the experiments
/// speak.
Counterexample explained(const std::function<int(const Puzzle&)>& answer, bool reads_input = true) {
  const Callee slow = posing_as_a_program([&](const Puzzle& puzzle) {
    Reply reply = answered_in(1, answer(puzzle));
    reply.extra = ProgramRun{.has_read_input = reads_input};
    return reply;
  });
  RunOptions options = test_options();
  options.explain_seconds = 1e9;
  std::int64_t runs = 0;
  options.on_progress = [&](Step step, std::int64_t count) {
    if (step == Step::explaining) runs = count;
  };
  const Counterexample found = counterexample_of(verify(slow, options));
  EXPECT_LE(runs, 14);
  return found;
}

using HeavyCause = testing::TestWithParam<std::pair<const char*, const char*>>;

TEST_P(HeavyCause, IsFoundByExperiment) {
  const auto [mutant, words] = GetParam();
  const std::string cause = explained(mutant_named(mutant).answer).likely_cause;
  EXPECT_NE(cause.find(words), std::string::npos) << cause;
}

constexpr auto causes = std::to_array<HeavyCause::ParamType>({
    {"entrance-unchecked@four-diagonals", "the entrance, or the exit, is open"},
    {"ends-unchecked", "neither the entrance nor the exit"},
    {"diagonal-steps", "takes diagonal steps"},
    {"negative-index", "an index of -1"},
    {"flat-index", "into the next one"},
    {"also-flips", "flips a plate"},
    {"reuses-plates", "uses a plate twice"},
    {"any-top-corner", "not opposite its entrance"},
    {"zero-is-open", "takes 0 for open"},
    {"counts-cells", "counts 1 too many"},
    {"zero-for-no-route", "prints 0 instead of -1"},
    {"given-order-only", "loop over orders"},
    {"permutes-unsorted", "loop over orders"},
    {"three-turns", "misses a turn"},
    {"half-turns-only", "turned by 90° or 270°"},
    {"turns-outer-ring", "turns a plate wrongly"},
    {"marks-cleared-once-an-order", "state left by an earlier stacking"},
    {"queue-kept-after-success", "what one search leaves"},
    {"never-down@four-diagonals", "must move down a layer"},
    {"never-west", "must move west"},
    {"never-leaves-top", "down from layer 2 and from layer 5"},
    {"never-at-212@one-diagonal", "pass both layer 3, row 2, column 3"},
    {"needs-open-neighbour", "begin or end with a move up"},
    {"never-east-from-111@half-the-orders", "a move or a cell that its search lacks"},
    {"infinity-25", "cap on length"},
    {"first-route-wins", "when it stops or prunes"},
    {"failure-overwrites-best", "does to its minimum"},
    {"stack-for-queue", "not sure to find the shortest"},
    {"mirror-twins-are-equal", "are alike"},
});
INSTANTIATE_TEST_SUITE_P(Mutants, HeavyCause, testing::ValuesIn(causes));

TEST(HeavyExplanation, DrawsTheIllegalRouteAndMarksWhereItBreaksARule) {
  const Counterexample found = explained(mutant_named("entrance-unchecked").answer);
  const Illustration& drawn = found.illustration.value();
  EXPECT_EQ(std::to_string(moves_of(drawn.route)), found.actual);
  EXPECT_EQ(drawn.marked, std::vector{entrance_cell});
}

/// The cause for a suspect that says it took so long, with the default time for the experiments.
Cause cause_on(const Puzzle& puzzle, const std::function<int(const Puzzle&)>& answer,
               double seconds) {
  const Callee suspect = posing_as_a_program([&](const Puzzle& asked) {
    Reply reply = answered_in(seconds, answer(asked));
    reply.extra = ProgramRun{.has_read_input = true};
    return reply;
  });
  return explain(suspect, {{{puzzle}, suspect.ask({puzzle}, {})}, solve(puzzle).answer, ""}, {});
}

// How far a failure is shrunk depends on the suspect's speed.
TEST(HeavyExplanation, FindsAnUncheckedEndAtAnySpeedHoweverFarTheFailureWasShrunk) {
  for (const char* name : {"entrance-unchecked", "ends-unchecked"}) {
    const Mutant& mutant = mutant_named(name);
    for (const int shrink_runs : {0, 2, 16}) {
      RunOptions options = test_options();
      options.shrink_runs = shrink_runs;
      const Callee slow = posing_as_a_program(
          [&](const Puzzle& puzzle) { return answered_in(1, mutant.answer(puzzle)); });
      const Puzzle puzzle = counterexample_of(verify(slow, options)).puzzle;
      for (const double seconds : {0.001, 0.7, 9.}) {
        EXPECT_EQ(cause_on(puzzle, mutant.answer, seconds).detail, mutant.description)
            << shrink_runs << " runs of shrinking, " << seconds << " s a case";
      }
    }
  }
}

TEST(HeavyExplanation, StartsFromAFailureThatWasShrunkForTheProgramsOwnTime) {
  const Callee slow = posing_as_a_program([](const Puzzle&) { return answered_in(1, no_route); });
  RunOptions options = test_options();
  options.shrink_seconds = 6;  // Each of its first steps fails, and so is run twice.
  EXPECT_EQ(counterexample_of(verify(slow, options)).shrink_runs, 3);
}

TEST(HeavyExplanation, GivesUpOnASuspectThatSpendsItsTimeOnTimeOuts) {
  int runs = 0;
  const Callee hanging = posing_as_a_program([&](const Puzzle&) {
    ++runs;
    return Reply{.verdict = Verdict::timeout, .seconds = 10};
  });
  Reply first = answered(no_route);
  first.extra = ProgramRun{.has_read_input = true};
  explain(hanging, {{{cube_of(all_cells)}, first}, shortest_possible, ""}, {});
  EXPECT_EQ(runs, 2);
}

TEST(HeavyExplanation, SaysThatAConstantAnswerIsConstant) {
  for (const int constant : {0, 1, 12, 14, 60, 999}) {
    const std::string cause = explained([=](const Puzzle&) { return constant; }).likely_cause;
    EXPECT_TRUE(cause.starts_with("It answers " + std::to_string(constant) + " on four")) << cause;
  }
}

TEST(HeavyExplanation, NamesNoBrokenRuleForANearlyConstantAnswer) {
  const std::array<int (*)(const Puzzle&), 3> programs{
      [](const Puzzle& puzzle) { return std::max(solve(puzzle).answer, 12); },
      [](const Puzzle& puzzle) { return puzzle.open_cells() > 110 ? no_route : 12; },
      [](const Puzzle& puzzle) { return std::ranges::count(puzzle.plates, 0U) ? no_route : 12; }};
  for (const auto& program : programs) {
    const Counterexample found = explained(program);
    EXPECT_EQ(found.likely_cause, "");
    EXPECT_EQ(to_text(cause_on(found.puzzle, program, 0)), "");
  }
}

TEST(HeavyExplanation, AsksAboutFilesIfTheInputIsIgnored) {
  const Counterexample found = explained([](const Puzzle&) { return no_route; }, false);
  EXPECT_NE(found.likely_cause.find("read a file"), std::string::npos);
}

TEST(HeavyExplanation, DoesNotAskAFunctionAboutFiles) {
  const Suspect bare{.run = [](const Puzzle&, const Cancelled&) { return Outcome{.answer = -1}; }};
  RunOptions options = test_options();
  options.explain_seconds = 1e9;
  const Counterexample found = counterexample_of(verify(bare, options));
  EXPECT_EQ(found.actual, "-1");
  EXPECT_TRUE(found.likely_cause.starts_with("It missed every route")) << found.likely_cause;
}

TEST(HeavyExplanation, BlamesReadingWherePlatesAreMixedUp) {
  const auto overlaps = [](Puzzle puzzle) {
    for (int plate = side - 1; plate > 0; --plate) {
      puzzle.plates[plate] =
          (puzzle.plates[0] >> side * plate | puzzle.plates[1] << side * (side - plate)) &
          full_plate;
    }
    return solve(puzzle).answer;
  };
  const std::string cause = explained(overlaps).likely_cause;
  EXPECT_NE(cause.find("how it reads the plates"), std::string::npos) << cause;
}

TEST(HeavyExplanation, NamesAColumnThatIsOutOfBoundsAndMarksThatCellsShare) {
  Recipe bounded;
  forbid_moves(bounded, [](Cell from, Cell step) { return (from + step).column == 0; });
  std::string cause = explained(RecipeSolver(bounded)).likely_cause;
  EXPECT_NE(cause.find("a cell of the first column"), std::string::npos) << cause;

  Recipe sharing;
  sharing.search = [](const Maze& maze) {
    const auto mark_of = [](int cell) { return cell - side * (cell / plate_cells); };
    std::set marks{mark_of(maze.entrance)};
    std::vector<std::pair<int, int>> queue{{maze.entrance, 0}};
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const auto [cell, moves] = queue[head];
      if (cell == maze.exit) return moves;
      for (CellSet next = maze.moves[cell] & maze.open; next != 0; next &= next - 1) {
        const int to = first_of(next);
        if (marks.insert(mark_of(to)).second) queue.emplace_back(to, moves + 1);
      }
    }
    return no_route;
  };
  cause = explained(RecipeSolver(sharing)).likely_cause;
  EXPECT_NE(cause.find("too small a stride"), std::string::npos) << cause;
}

TEST(HeavyExplanation, BlamesCountingWhereCellsOffTheRouteChangeTheCount) {
  for (const int error : {-1, 1}) {
    const auto miscounts = [=](const Puzzle& puzzle) {
      const int answer = solve(puzzle).answer;
      return answer != no_route && puzzle.open_cells() > answer + 1 ? answer + error : answer;
    };
    const std::string cause = explained(miscounts).likely_cause;
    EXPECT_NE(cause.find("how it counts moves"), std::string::npos) << cause;
  }
}

/// `if (best == -1 || moves < best) best = moves`, where `moves` may be -1.
TEST(HeavyExplanation, BlamesAnErasedMinimumWhicheverTurnComesLast) {
  for (const auto& [turns, stops_at] :
       {std::pair(std::array{1, 2, 3, 0}, 0), {{1, 2, 3, 0}, 12}, {{0, 3, 2, 1}, 0}}) {
    Recipe recipe;
    recipe.turns_of = [turns = turns](Plate plate) {
      std::vector<Plate> plates;
      plates.reserve(turns.size());
      for (const int turn : turns) plates.push_back(turned(plate, turn));
      return plates;
    };
    recipe.keep = [](int best, int moves) {
      return best == no_route || moves < best ? moves : best;
    };
    recipe.stops_at = stops_at;
    const std::string cause = explained(RecipeSolver(recipe)).likely_cause;
    EXPECT_NE(cause.find("does to its minimum"), std::string::npos) << cause;
  }
}

TEST(HeavyExplanation, BlamesATestOfTheWrongCorner) {
  // On one diagonal this loses routes. On four, one diagonal is unharmed, so it only gains some.
  for (const bool is_one_diagonal : {true, false}) {
    Recipe recipe;
    recipe.checks_entrance = false;
    recipe.skips.emplace_back([=](const Attempt& a) {
      return !a.cube.is_open({4, 0, 0}) && (is_one_diagonal || !a.cube.is_open(entrance_cell));
    });
    const std::string cause = explained(RecipeSolver(recipe)).likely_cause;
    EXPECT_NE(cause.find("as when axes are swapped"), std::string::npos) << cause;
  }
}

TEST(HeavyExplanation, BlamesACapOnLengthEvenAtTwelveMoves) {
  for (const int cap : {12, 14}) {
    const auto gives_up = [=](const Puzzle& puzzle) {
      const int answer = solve(puzzle).answer;
      return answer <= cap ? answer : no_route;
    };
    const std::string cause = explained(gives_up).likely_cause;
    const std::string words = std::to_string(cap + 2) + " moves or more: that looks like a cap";
    EXPECT_NE(cause.find(words), std::string::npos) << cause;
  }
}

TEST(HeavyExplanation, BlamesATestOfTheExitThatLeavesOutTheLayer) {
  Recipe recipe;
  for (int layer = 0; layer < side - 1; ++layer) {
    recipe.diagonals.push_back({entrance_cell, {layer, 4, 4}});
  }
  recipe.stops_at = 0;
  const std::string cause = explained(RecipeSolver(recipe)).likely_cause;
  EXPECT_NE(cause.find("leaves out a coordinate"), std::string::npos) << cause;
}

TEST(HeavyExplanation, BlamesAnUnturnedLayerOnAnyDiagonal) {
  Recipe recipe;
  recipe.diagonals = {{{0, 0, 4}, {4, 4, 0}}};
  recipe.skips.emplace_back([](const Attempt& a) { return a.turns[4] != 0; });
  const std::string cause = explained(RecipeSolver(recipe)).likely_cause;
  EXPECT_NE(cause.find("turns a plate wrongly"), std::string::npos) << cause;
}

TEST(HeavyExplanation, BlamesNoLikenessThatIsThereByChance) {
  const std::string cause =
      explained(mutant_named("never-at-211@four-diagonals").answer).likely_cause;
  EXPECT_TRUE(cause.starts_with("Even with the plates already stacked")) << cause;
}

TEST(HeavyExplanation, NamesNoBrokenRuleThatOnlyFitsByChance) {
  const auto guesses = [](const Puzzle& puzzle) {
    const int answer = solve(puzzle).answer;
    return answer == no_route && puzzle.open_cells() >= 12 && hash_of(puzzle) % 8 == 0 ? 12
                                                                                       : answer;
  };
  EXPECT_FALSE(explained(guesses).illustration);
}

}  // namespace
}  // namespace mazecheck
