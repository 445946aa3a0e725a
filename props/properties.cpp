// The properties that the optimized solver must have. Run them with ./dev props.
//
// A stacking is an order of the plates and a turn for each; it makes them into a cube. The answer
// is a minimum over stackings, so a solver can be wrong in just two ways. It can miss a better
// stacking, which PlantedBound exposes, or claim too good an answer, which LegalRoute exposes. Each
// needs the reference to search only one cube, so they can run on very many puzzles. ForcedRoute
// makes both claims where a mistake cannot hide. The three properties after those show that turns,
// corner and order do not matter. Agreement compares with the reference over all stackings.
//
// GoogleTest, `verify`, MAZECHECK_TEST_SUITE and the fuzz targets all run these bodies. Each
// argument after the solver is drawn and shrunk as props/generators/arguments.cpp says.
#include <map>

#include "props/checks/registry.hpp"
#include "props/puzzles/forcing.hpp"

namespace mazecheck {

MAZECHECK_PROPERTY(PlantedBound, NoStackingFromAnyCornerBeatsTheAnswer,
                   (Solver & solver, Planted planted, Corner corner), .cases = 150'000) {
  const Cube cube = turned_to(corner, stacked(planted.puzzle, planted.stacking));
  const int answer = solver.answer_with_route(planted.puzzle).answer;
  RC_ASSERT(is_no_worse(answer, reference_distance(cube, corner)));
}

MAZECHECK_PROPERTY(LegalRoute, TheRouteIsLegalAndAsLongAsTheAnswer,
                   (Solver & solver, Puzzle puzzle), .cases = 40'000, .needs = {Ability::routes}) {
  RC_ASSERT(has_legal_route(puzzle, solver.solve(puzzle)));
}

// The two claims above, on puzzles in which no other route is as good as the planted one.
MAZECHECK_PROPERTY(ForcedRoute, ThePlantedRouteIsFoundOnceAllOthersAreBlocked,
                   (Solver & solver, Planted planted), .cases = 45'000, .answers = Forcing::rounds,
                   .needs = {Ability::routes}) {
  Forcing forcing(planted.puzzle, planted.stacking);
  Solution solution;
  do {
    solution = solver.solve(forcing.puzzle());
    RC_ASSERT(has_legal_route(forcing.puzzle(), solution));
    RC_ASSERT(is_no_worse(solution.answer, forcing.bound()));
  } while (forcing.go_on_from(solution));
}

MAZECHECK_PROPERTY(RotationInvariance, TurningPlatesKeepsTheAnswer,
                   (Solver & solver, Puzzle puzzle, Turns turns), .cases = 25'000, .answers = 2) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(turned(puzzle, turns)) == answer);
}

MAZECHECK_PROPERTY(CornerSymmetry, TheReferenceReachesTheAnswerFromEveryCorner,
                   (Solver & solver, Puzzle puzzle, Corner corner), .cases = 20'000, .answers = 2) {
  RC_TAG(corner);
  const Solution best = solver.answer_with_route(puzzle);
  RC_ASSERT(has_legal_route(puzzle, best));
  const Cube cube = turned_to(corner, best_cube(puzzle, best));
  RC_ASSERT(reference_distance(cube, corner) == best.answer);
  RC_ASSERT(solver.answer(cube) == best.answer);
}

MAZECHECK_PROPERTY(PermutationEquivalence, ReorderingPlatesKeepsTheAnswer,
                   (Solver & solver, Puzzle puzzle, Order order), .cases = 25'000, .answers = 2) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(reordered(puzzle, order)) == answer);
}

MAZECHECK_PROPERTY(Agreement, TheReferenceAgreesOverAllStackings,
                   (Solver & solver, SparsePuzzle puzzle, Corner corner), .cases = 400) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(answer == solver.oracle().answer(puzzle, corner));
}

// A cache, a memo table or a counter that wraps is only wrong after certain other calls.
MAZECHECK_PROPERTY(CallIndependence, EarlierCallsNeverChangeTheAnswer,
                   (Solver & solver, const Sequence& sequence), .cases = 20'000, .answers = 2,
                   .needs = {Ability::in_process}) {
  std::map<Puzzle, int> first_answers;
  for (const Puzzle& other : sequence.earlier) {
    const int answer = solver.answer(other);
    RC_ASSERT(first_answers.try_emplace(other, answer).first->second == answer);
  }
  const auto& [puzzle, planted] = sequence.last;
  const Solution solution = solver.answer_with_route(puzzle);
  RC_ASSERT(has_legal_route(puzzle, solution));
  RC_ASSERT(is_no_worse(solution.answer, reference_distance(stacked(puzzle, planted))));
}

// If the solver has not been called yet, as with --jobs, the threads also race for whatever it sets
// up on its first call. That is why they come before the lone call.
MAZECHECK_PROPERTY(ThreadIndependence, OtherThreadsNeverChangeTheAnswer,
                   (Solver & solver, Puzzle puzzle, Turns turns, Order order), .cases = 100,
                   .answers = 5, .needs = {Ability::routes, Ability::threads}) {
  const auto results = solver.solve_on_threads(
      {puzzle, turned(puzzle, turns), reordered(puzzle, order), mirrored(puzzle)});
  const int alone = solver.answer(puzzle);
  for (const auto& [asked, solution] : results) {
    RC_ASSERT(solution.answer == alone);
    RC_ASSERT(has_legal_route(asked, solution));
  }
}

MAZECHECK_PROPERTY(MirrorInvariance, MirroringAllPlatesKeepsTheAnswer,
                   (Solver & solver, Puzzle puzzle), .cases = 5'000, .answers = 2) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(solver.answer(mirrored(puzzle)) == answer);
}

MAZECHECK_PROPERTY(OpeningNeverHurts, OpeningACellNeverMakesTheAnswerWorse,
                   (Solver & solver, Puzzle puzzle, Cell cell), .cases = 5'000, .answers = 2) {
  const int before = solver.answer(with_cell(puzzle, cell, false));
  RC_ASSERT(is_no_worse(solver.answer(with_cell(puzzle, cell, true)), before));
}

MAZECHECK_PROPERTY(BlockingOffRoute, BlockingACellOffTheRouteKeepsTheAnswer,
                   (Solver & solver, Puzzle puzzle, Cell cell), .cases = 5'000, .answers = 2,
                   .needs = {Ability::routes}) {
  const Puzzle opened = with_cell(puzzle, cell, true);
  const Solution before = solver.solve(opened);
  RC_ASSERT(has_legal_route(opened, before));
  const int after = solver.answer(with_cell(puzzle, cell, false));
  if (before.route.empty() || !route_only(before).is_open(cell)) RC_ASSERT(after == before.answer);
}

MAZECHECK_PROPERTY(AnswerRange, TheAnswerIsNoRouteOrEvenAndAtLeastTwelve,
                   (Solver & solver, Puzzle puzzle), .cases = 5'000) {
  const int answer = solver.answer(puzzle);
  RC_ASSERT(answer == no_route || (answer >= 12 && answer % 2 == 0));
}

MAZECHECK_PROPERTY(CubeAgreement, TheReferenceAgreesOnTheDistanceInOneCube,
                   (Solver & solver, Planted planted, Corner corner), .cases = 5'000,
                   .needs = {Ability::distances}) {
  const Cube with_route = turned_to(corner, stacked(planted.puzzle, planted.stacking));
  for (const Cube& cube : {planted.puzzle, with_route}) {
    for (const Cell entrance : cube_corners) {
      RC_ASSERT(solver.distance(cube, entrance) == reference_distance(cube, entrance));
    }
  }
}

MAZECHECK_PROPERTY(CubeSymmetry, EverySymmetryOfACubeKeepsTheDistance,
                   (Solver & solver, Planted planted), .cases = 1'000,
                   .needs = {Ability::distances}) {
  const Cube cube = stacked(planted.puzzle, planted.stacking);
  const int distance = solver.distance(cube, entrance_cell);
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    RC_ASSERT(solver.distance(under_symmetry(cube, symmetry),
                              under_symmetry(entrance_cell, symmetry)) == distance);
  }
}

MAZECHECK_PROPERTY(RoundTrip, WritingAndReadingGivesThePuzzleBack, (Solver & solver, Puzzle puzzle),
                   .cases = 5'000, .needs = {Ability::text}) {
  RC_ASSERT(solver.write_and_read(puzzle) == puzzle);
}

// It is defined here so that a program that asks for the properties links this file.
const std::vector<const Property*>& properties() { return registered_properties(); }

}  // namespace mazecheck
