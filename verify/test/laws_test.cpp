#include <gtest/gtest.h>

#include <set>

#include "props/checks/properties.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"
#include "solver/search/flood.hpp"
#include "solver/search/pieces.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

Suspect with_answer(int (*answer)(const Puzzle&)) { return suspect_from(answer); }

Suspect with_solution(void (*spoil)(Solution&)) {
  return suspect_from([spoil](const Puzzle& puzzle) {
    Solution solution = solve(puzzle);
    spoil(solution);
    return solution;
  });
}

/// A suspect that breaks the property, and where possible as little else as possible.
Suspect breaker_of(const std::string& property) {
  Suspect suspect = built_in_solver();
  suspect.check_against_reference = false;
  if (property == "cube-agreement") {  // It obeys the symmetries.
    suspect.distance = [](const Cube& cube, Cell entrance) {
      return std::min(cube_distance(cube, entrance), 14);
    };
  } else if (property == "cube-symmetry") {
    suspect.distance = [](const Cube& cube, Cell) { return cube_distance(cube); };
  } else if (property == "round-trip") {
    suspect.write_and_read = [](const Puzzle& puzzle) {
      return with_cell(puzzle, {2, 2, 2}, false);
    };
  } else if (property == "legal-route") {
    return with_solution(
        [](Solution& solution) { std::swap(solution.stacking[1], solution.stacking[2]); });
  } else if (property == "blocking-off-route") {  // Its routes are legal, when it gives any.
    return suspect_from([](const Puzzle& puzzle) {
      return puzzle.open_cells() % 2 == 0 ? solve(puzzle) : Solution{};
    });
  } else if (property == "opening-never-hurts") {
    return with_answer([](const Puzzle& puzzle) {
      return puzzle.open_cells() % 2 == 0 ? solve(puzzle).answer : no_route;
    });
  } else {
    const std::map<std::string, std::string> mutant_for{
        {"agreement", "never-down"},         {"rotation-invariance", "three-turns"},
        {"corner-symmetry", "never-north"},  {"permutation-equivalence", "first-plate-fixed"},
        {"mirror-invariance", "never-west"}, {"answer-range", "counts-cells"}};
    return suspect_from(mutant_named(mutant_for.at(property)));
  }
  return suspect;
}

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

TEST_P(HeavyProperty, HoldsOnEverySimdTarget) {
  const Cost cost = named(properties(), GetParam(), "property").cost;
  VerifyOptions generated =
      options(cost == Cost::oracle || cost == Cost::reference_twice ? 36 : 600);
  generated.use_corpus = false;
  for (const search::Kernel& kernel : search::kernels()) {
    Suspect suspect = built_in_solver();
    suspect.solve = [&](const Puzzle& puzzle) { return solve_with(kernel, puzzle); };
    suspect.run = suspect_from(suspect.solve).run;
    ++generated.seed;
    const Report report = verify(suspect, generated);
    EXPECT_EQ(report.verdict, Verdict::pass) << kernel.name << to_text(report);
    EXPECT_EQ(report.cases, generated.cases);
  }
}

TEST_P(HeavyProperty, FailsOnAWrongSuspect) {
  const Report report = verify(breaker_of(GetParam()), options(500));
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_EQ(counterexample_of(report).property, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Laws, EveryProperty, testing::ValuesIn(names_in(properties())), test_name);
INSTANTIATE_TEST_SUITE_P(Laws, HeavyProperty, testing::ValuesIn(names_in(properties())), test_name);

TEST(Laws, ABrokenLawIsBlamedOnThePuzzleThatIsWrong) {
  // The suspect is right on the puzzle as given, and on no other presentation of it.
  const Puzzle given = corpus_puzzle("needle-1");
  const Suspect suspect = suspect_from(
      [&](const Puzzle& puzzle) { return puzzle == given ? solve(puzzle).answer : no_route; });
  Trial trial(suspect, solver_answer, false);
  const Finding finding =
      named(properties(), "rotation-invariance", "").try_on(trial, given).value_or(Finding{});
  EXPECT_NE(finding.puzzle, given);
  EXPECT_EQ(finding.expected, solve(given).answer);
  EXPECT_EQ(finding.outcome.answer, no_route);
}

TEST(Laws, MirroringOnePlateCanChangeTheAnswer) {
  Puzzle puzzle = corpus_puzzle("needle-1");
  const int before = reference_answer(puzzle);
  EXPECT_EQ(reference_answer(mirrored(puzzle)), before);
  puzzle.plates[2] = mirrored(puzzle.plates[2]);
  EXPECT_NE(reference_answer(puzzle), before);
}

TEST(Laws, TheCubeHas48DifferentSymmetries) {
  std::set<Cell> images;
  for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    images.insert(under_symmetry(Cell{0, 1, 5}, symmetry));
  }
  EXPECT_EQ(images.size(), 48U);
}

TEST(Laws, ARouteMustMatchItsAnswer) {
  const Puzzle puzzle = corpus_puzzle("answer-18");
  Solution solution = solve(puzzle);
  EXPECT_EQ(solution_fault(puzzle, solution), std::nullopt);
  solution.answer = 16;
  EXPECT_EQ(solution_fault(puzzle, solution), "the route has 18 moves, but the answer is 16");
  solution.answer = no_route;
  EXPECT_EQ(solution_fault(puzzle, solution), "there is a route although the answer is -1");
}

TEST(HeavyLaws, AllPlatesTurnAsTheReferenceTurnsThem) {
  for (Plate first = 0; first <= full_plate; first += side) {
    Puzzle puzzle;
    Puzzle next;
    for (int plate = 0; plate < side; ++plate) {
      puzzle.plates[plate] = (first + plate) & full_plate;
      next.plates[plate] = turned(puzzle.plates[plate], 1);
    }
    reference::Plates expected = to_reference(puzzle);
    for (reference::Plate& plate : expected) plate = reference::turn(plate);
    ASSERT_TRUE(to_reference(next) == expected) << first;

    // Turn t + 1 of a plate is turn t of the plate turned once, so all four turns are right.
    const search::Pieces pieces(puzzle);
    const search::Pieces next_pieces(next);
    for (int piece = 0; piece < search::piece_count; ++piece) {
      const std::uint32_t cells = piece % turn_count == 0
                                      ? search::split(puzzle.plates[piece / turn_count])
                                      : next_pieces.cells[piece - 1];
      ASSERT_TRUE(pieces.cells[piece] == cells) << first;
    }
  }
}

}  // namespace
}  // namespace mazecheck
