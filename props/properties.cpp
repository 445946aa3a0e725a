// The whole case for the optimized solver. Run it with ./dev props.
//
// The answer is a minimum over stackings, so a solver can be wrong in just two ways. It can miss a
// better stacking, which PlantedBound exposes, or claim too good an answer, which LegalRoute
// exposes. Each needs the reference to search only one cube, so they run on hundreds of thousands
// of puzzles. The next three show that turns, corner and order do not matter, and Agreement
// compares with the reference over all stackings.
//
// GoogleTest, `verify`, MAZECHECK_TEST_SUITE and the fuzz targets all run these bodies. The number
// in each heading is how many cases ./dev props gives it. The arguments are generated, shrunk and
// saved; props/checks/property.hpp lists their types.
#include <map>

#include "props/checks/property.hpp"
#include "props/checks/solver.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {

PROPERTY(PlantedBound, NoStackingFromAnyCornerBeatsTheAnswer, 450'000,
         (Solver & solver, Puzzle puzzle, Stacking planted, Corner corner)) {
  const Cube cube = turned_to(corner, stacked(puzzle, planted));
  RC_ASSERT(is_no_worse(solver.answer(puzzle), reference_distance(cube, corner)));
}

PROPERTY(LegalRoute, TheRouteIsLegalAndAsLongAsTheAnswer, 80'000,
         (Solver & solver, Puzzle puzzle)) {
  RC_ASSERT(has_legal_route(puzzle, solver.solve(puzzle)));
}

PROPERTY(RotationInvariance, TurningPlatesKeepsTheAnswer, 50'000,
         (Solver & solver, Puzzle puzzle, Turns turns)) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(turned(puzzle, turns)) == answer);
}

PROPERTY(CornerSymmetry, TheReferenceReachesTheAnswerFromEveryCorner, 30'000,
         (Solver & solver, Puzzle puzzle, Corner corner)) {
  const Solution best = solver.answer_with_route(puzzle);
  RC_ASSERT(has_legal_route(puzzle, best));
  const Cube cube = turned_to(corner, best_cube(puzzle, best));
  RC_ASSERT(reference_distance(cube, corner) == best.answer);
  RC_ASSERT(solver.answer(cube) == best.answer);
}

PROPERTY(PermutationEquivalence, ReorderingPlatesKeepsTheAnswer, 50'000,
         (Solver & solver, Puzzle puzzle, Order order)) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(reordered(puzzle, order)) == answer);
}

PROPERTY(Agreement, TheAnswerIsTheReferencesOverAllStackings, 400,
         (Solver & solver, SparsePuzzle puzzle, Corner corner)) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(answer == solver.right_answer(puzzle, corner));
}

// A cache, a memo table or a counter that wraps is only wrong after certain other calls.
PROPERTY(CallIndependence, EarlierCallsNeverChangeTheAnswer, 20'000,
         (Solver & solver, const EarlierPuzzles& earlier, Puzzle puzzle, Stacking planted)) {
  std::map<Puzzle, int> first_answers;
  for (const Puzzle& other : earlier) {
    const int answer = solver.answer(other);
    RC_ASSERT(first_answers.try_emplace(other, answer).first->second == answer);
  }
  const Solution solution = solver.answer_with_route(puzzle);
  RC_ASSERT(has_legal_route(puzzle, solution));
  RC_ASSERT(is_no_worse(solution.answer, reference_distance(stacked(puzzle, planted))));
}

// The threads come first, so that they also race for whatever the solver sets up on its first call.
PROPERTY(ThreadIndependence, OtherThreadsNeverChangeTheAnswer, 100,
         (Solver & solver, Puzzle puzzle, Turns turns, Order order)) {
  const auto results = solver.solve_on_threads(
      {puzzle, turned(puzzle, turns), reordered(puzzle, order), mirrored(puzzle)});
  const int alone = solver.answer(puzzle);
  for (const auto& [asked, solution] : results) {
    RC_ASSERT(solution.answer == alone);
    RC_ASSERT(has_legal_route(asked, solution));
  }
}

PROPERTY(MirrorInvariance, MirroringAllPlatesKeepsTheAnswer, 5'000,
         (Solver & solver, Puzzle puzzle)) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(mirrored(puzzle)) == answer);
}

PROPERTY(OpeningNeverHurts, OpeningACellNeverMakesTheAnswerWorse, 5'000,
         (Solver & solver, Puzzle puzzle, Cell cell)) {
  const int before = solver.answer(with_cell(puzzle, cell, false));
  RC_ASSERT(is_no_worse(solver.answer(with_cell(puzzle, cell, true)), before));
}

PROPERTY(BlockingOffRoute, BlockingACellOffTheRouteKeepsTheAnswer, 5'000,
         (Solver & solver, Puzzle puzzle, Cell cell)) {
  const Puzzle opened = with_cell(puzzle, cell, true);
  const Solution before = solver.solve(opened);
  RC_ASSERT(has_legal_route(opened, before));
  const int after = solver.answer(with_cell(puzzle, cell, false));
  if (before.route.empty() || !route_only(before).is_open(cell)) RC_ASSERT(after == before.answer);
}

PROPERTY(AnswerRange, TheAnswerIsNoRouteOrEvenAndAtLeastTwelve, 5'000,
         (Solver & solver, Puzzle puzzle)) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(answer == no_route || (answer >= 12 && answer % 2 == 0));
}

PROPERTY(CubeAgreement, TheDistanceInOneCubeIsTheReferences, 5'000,
         (Solver & solver, Puzzle puzzle, Stacking planted, Corner corner)) {
  for (const Cube& cube : {puzzle, turned_to(corner, stacked(puzzle, planted))}) {
    for (const Cell entrance : cube_corners) {
      RC_ASSERT(solver.distance(cube, entrance) == reference_distance(cube, entrance));
    }
  }
}

PROPERTY(CubeSymmetry, TheCubesSymmetriesKeepTheDistance, 1'000,
         (Solver & solver, Puzzle puzzle, Stacking planted)) {
  const Cube cube = stacked(puzzle, planted);
  const int distance = solver.distance(cube, entrance_cell);
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    RC_ASSERT(solver.distance(under_symmetry(cube, symmetry),
                              under_symmetry(entrance_cell, symmetry)) == distance);
  }
}

PROPERTY(RoundTrip, WritingAndReadingGivesThePuzzleBack, 5'000, (Solver & solver, Puzzle puzzle)) {
  RC_ASSERT(solver.write_and_read(puzzle) == puzzle);
}

// Defined here, so that calling it makes the linker keep the properties above.
std::span<const Property> properties() { return registered_properties(); }

}  // namespace mazecheck
