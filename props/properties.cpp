// The whole case for the optimized solver. Run it with ./dev props.
//
// The answer is a minimum over stackings, so a solver can be wrong in just two ways. It can claim
// too good an answer, which LegalRoute exposes, or miss a better stacking, which PlantedBound
// exposes. Each costs the reference one cube, so they run on hundreds of thousands of puzzles. The
// three symmetries are why any scrambling and any corner will do, and Agreement is the ground
// truth.
//
// Every argument is generated, shrunk and printed. `solver` is the solver on one of the processor's
// SIMD targets.
#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"
#include "props/runner/arguments.hpp"
#include "props/runner/runner.hpp"

namespace mazecheck {

RC_GTEST_PROP(RotationInvariance, TurningPlatesKeepsTheAnswer,
              (Solver solver, Puzzle puzzle, Turns turns)) {
  const int answer = solver.answer(puzzle);
  RC_TAG(length_class(answer));
  RC_ASSERT(solver.answer(turned(puzzle, turns)) == answer);
}

RC_GTEST_PROP(CornerSymmetry, TheReferenceReachesTheAnswerFromEveryCorner,
              (Solver solver, Puzzle puzzle, Corner corner)) {
  const Solution best = solver.solve(puzzle);
  const Cube cube = turned_to(corner, best_cube(puzzle, best));
  RC_TAG(corner);
  RC_ASSERT(reference_distance(cube, corner) == best.answer);
  RC_ASSERT(solver.answer(cube) == best.answer);
}

RC_GTEST_PROP(PermutationEquivalence, ReorderingPlatesKeepsTheAnswer,
              (Solver solver, Puzzle puzzle, Order order)) {
  const int answer = solver.answer(puzzle);
  RC_TAG(length_class(answer));
  RC_ASSERT(solver.answer(reordered(puzzle, order)) == answer);
}

RC_GTEST_PROP(Agreement, TheAnswerIsTheReferencesOverAllStackings,
              (Solver solver, SparsePuzzle puzzle, Corner corner)) {
  const int expected = reference_answer_from(puzzle, corner);
  RC_TAG(length_class(expected));
  RC_ASSERT(solver.answer(puzzle) == expected);
}

RC_GTEST_PROP(LegalRoute, TheRouteIsLegalAndAsLongAsTheAnswer, (Solver solver, Puzzle puzzle)) {
  const Solution solution = solver.solve(puzzle);
  RC_TAG(length_class(solution.answer));
  RC_ASSERT(route_problem(puzzle, solution).value_or("") == "");
}

RC_GTEST_PROP(PlantedBound, NoStackingFromAnyCornerBeatsTheAnswer,
              (Solver solver, PlantedCube cube, Corner corner, Order order, Turns turns)) {
  const int planted = reference_distance(turned_to(corner, cube), corner);
  const int answer = solver.answer(turned(reordered(cube, order), turns));
  RC_TAG(answer == planted ? length_class(answer) : "another stacking is better");
  RC_ASSERT(rank_of(answer) <= rank_of(planted));
}

RC_GTEST_PROP(MirrorInvariance, MirroringAllPlatesKeepsTheAnswer, (Solver solver, Puzzle puzzle)) {
  const int answer = solver.answer(puzzle);
  RC_TAG(length_class(answer));
  RC_ASSERT(solver.answer(mirrored(puzzle)) == answer);
}

RC_GTEST_PROP(OpeningNeverHurts, OpeningACellNeverMakesTheAnswerWorse,
              (Solver solver, Puzzle puzzle, Cell cell)) {
  const int before = solver.answer(with_cell(puzzle, cell, false));
  const int after = solver.answer(with_cell(puzzle, cell, true));
  RC_TAG(after == before ? "the same" : "better");
  RC_ASSERT(rank_of(after) <= rank_of(before));
}

RC_GTEST_PROP(BlockingOffRoute, BlockingACellOffTheRouteKeepsTheAnswer,
              (Solver solver, Puzzle puzzle, Cell cell)) {
  const Puzzle opened = with_cell(puzzle, cell, true);
  const Solution solution = solver.solve(opened);
  RC_PRE(!route_only(solution).is_open(cell));
  RC_TAG(length_class(solution.answer));
  RC_ASSERT(solver.answer(with_cell(puzzle, cell, false)) == solution.answer);
}

RC_GTEST_PROP(AnswerRange, TheAnswerIsNoRouteOrEvenAndAtLeastTwelve,
              (Solver solver, Puzzle puzzle)) {
  const int answer = solver.answer(puzzle);
  RC_TAG(length_class(answer));
  RC_ASSERT(answer == no_route || (answer >= 12 && answer % 2 == 0));
}

RC_GTEST_PROP(CubeAgreement, TheDistanceInOneCubeIsTheReferences,
              (Solver solver, PlantedCube planted, Corner corner)) {
  const Cube cube = turned_to(corner, planted);
  RC_TAG(corner);
  RC_ASSERT(solver.distance(cube, corner) == reference_distance(cube, corner));
}

RC_GTEST_PROP(CubeSymmetry, TheCubesSymmetriesKeepTheDistance, (Solver solver, PlantedCube cube)) {
  const int symmetry = *any_below(symmetry_count).as("symmetry");
  const int distance = solver.distance(cube, entrance_cell);
  RC_TAG(length_class(distance));
  RC_ASSERT(solver.distance(under_symmetry(cube, symmetry),
                            under_symmetry(entrance_cell, symmetry)) == distance);
}

RC_GTEST_PROP(RoundTrip, WritingAndReadingGivesThePuzzleBack, (Solver solver, Puzzle puzzle)) {
  RC_TAG(puzzle.open_cells() < cube_cells / 4 ? "sparse" : "a quarter open or more");
  RC_ASSERT(solver.write_and_read(puzzle) == puzzle);
}

// Together these take about 15 s on two cores. RC_PARAMS="max_success=N" overrides them.
int cases_for(std::string_view property) {
  if (property == "PlantedBound") return 450'000;
  if (property == "LegalRoute") return 80'000;
  if (property == "RotationInvariance" || property == "PermutationEquivalence") return 50'000;
  if (property == "CornerSymmetry") return 30'000;
  if (property == "Agreement") return 400;
  return 5'000;
}

}  // namespace mazecheck
