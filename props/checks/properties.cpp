#include "props/checks/properties.hpp"

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

void expect_same_answer(Trial& trial, const Puzzle& puzzle, const Puzzle& variant) {
  const int first = trial.answer(puzzle);
  if (trial.answer(variant) != first) trial.blame_an_answer();
}

void agreement(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  trial.expect_right_answer(puzzle);
}

/// Plates in random turns seldom have a route, so the best stacking is tried too.
std::vector<Cube> cubes_of(const Puzzle& puzzle) {
  const Solution solution = solve(puzzle);
  if (solution.answer == no_route) return {puzzle};
  return {puzzle, stacked(puzzle, solution.stacking)};
}

void cube_agreement(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  for (const Cube& cube : cubes_of(puzzle)) {
    for (const auto [layer, row, column] : reference::corners) {
      const Cell entrance{layer, row, column};
      trial.expect_right_distance(cube, entrance, trial.distance(cube, entrance));
    }
  }
}

void rotation_invariance(Trial& trial, const Puzzle& puzzle, Dice& dice) {
  Puzzle variant = puzzle;
  for (Plate& plate : variant.plates) plate = turned(plate, dice.below(turn_count));
  expect_same_answer(trial, puzzle, variant);
}

void permutation_equivalence(Trial& trial, const Puzzle& puzzle, Dice& dice) {
  Puzzle variant = puzzle;
  dice.shuffle(variant.plates);
  expect_same_answer(trial, puzzle, variant);
}

void corner_symmetry(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  const int answer = trial.answer(puzzle);
  const reference::Plates plates = to_reference(puzzle);
  for (const reference::Cell& entrance : reference::corners) {
    if (reference::answer_from(plates, entrance) != answer) trial.blame_an_answer();
  }
}

void cube_symmetry(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  const Cube cube = cubes_of(puzzle).back();
  const int distance = trial.distance(cube, entrance_cell);
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    const Cube image = under_symmetry(cube, symmetry);
    const Cell entrance = under_symmetry(entrance_cell, symmetry);
    const int image_distance = trial.distance(image, entrance);
    if (image_distance == distance) continue;
    trial.expect_right_distance(cube, entrance_cell, distance);
    trial.expect_right_distance(image, entrance, image_distance);
    throw HarnessError("the reference's distance changes under a symmetry of the cube");
  }
}

void mirror_invariance(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  expect_same_answer(trial, puzzle, mirrored(puzzle));
}

void opening_never_hurts(Trial& trial, const Puzzle& puzzle, Dice& dice) {
  const std::vector<Cell> blocked = cells_that_are(false, puzzle);
  const Puzzle opened = blocked.empty() ? puzzle : with_cell(puzzle, dice.pick(blocked), true);
  const int before = trial.answer(puzzle);
  if (rank_of(trial.answer(opened)) > rank_of(before)) trial.blame_an_answer();
}

void blocking_off_route(Trial& trial, const Puzzle& puzzle, Dice& dice) {
  const Solution solution = trial.solve(puzzle);
  trial.expect_legal_route(puzzle, solution);
  Puzzle spare = puzzle;
  if (solution.answer != no_route) {
    const Puzzle route = route_only(solution);
    for (int plate = 0; plate < side; ++plate) spare.plates[plate] &= ~route.plates[plate];
  }
  const std::vector<Cell> unused = cells_that_are(true, spare);
  const Puzzle blocked = unused.empty() ? puzzle : with_cell(puzzle, dice.pick(unused), false);
  if (trial.answer(blocked) != solution.answer) trial.blame_an_answer();
}

void answer_range(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  const int answer = trial.answer(puzzle);
  if (answer != no_route && (answer < shortest_possible || answer % 2 != 0)) {
    trial.blame_an_answer();
  }
}

void legal_route(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  trial.expect_legal_route(puzzle, trial.solve(puzzle));
}

void round_trip(Trial& trial, const Puzzle& puzzle, Dice& /*dice*/) {
  const Puzzle copy = trial.write_and_read(puzzle);
  if (copy != puzzle) {
    trial.accuse(Question::text, puzzle, to_digits(copy), "the puzzle reads back differently");
  }
}

using enum Question;

// The first property for each question is its direct check.
constexpr auto registry = std::to_array<Property>({
    {"agreement", "the answer is the one that the reference gives",  //
     answer, Cost::oracle, 1, 200, agreement},
    {"cube-agreement", "the distance from each corner of one cube is the reference's",  //
     distance, Cost::reference_cubes, 1, 50, cube_agreement},
    {"legal-route", "the route is legal and as long as the answer",  //
     route, Cost::none, 1, 50, legal_route},
    {"round-trip", "writing and then reading a puzzle gives it back",  //
     text, Cost::none, 1, 20, round_trip},
    {"rotation-invariance", "turning any plates leaves the answer unchanged",  //
     answer, Cost::none, 2, 40, rotation_invariance},
    {"permutation-equivalence", "reordering the plates leaves the answer unchanged",  //
     answer, Cost::none, 2, 40, permutation_equivalence},
    {"corner-symmetry",
     "the answer is the reference's optimum from each of the eight entrances",  //
     answer, Cost::reference_twice, 1, 1, corner_symmetry},
    {"cube-symmetry", "the distance in one cube is unchanged by its 48 symmetries",  //
     distance, Cost::none, 1, 30, cube_symmetry},
    {"mirror-invariance", "mirroring all five plates leaves the answer unchanged",  //
     answer, Cost::none, 2, 30, mirror_invariance},
    {"opening-never-hurts", "opening a cell never makes the answer worse",  //
     answer, Cost::none, 2, 40, opening_never_hurts},
    {"blocking-off-route", "blocking a cell off the reported route never changes the answer",  //
     route, Cost::none, 2, 40, blocking_off_route},
    {"answer-range", "the answer is -1, or even and at least 12",  //
     answer, Cost::none, 1, 30, answer_range},
});

}  // namespace

std::optional<Finding> Property::try_on(Trial& trial, const Puzzle& puzzle) const {
  Dice dice(hash_of(puzzle));
  try {
    check(trial, puzzle, dice);
    return std::nullopt;
  } catch (Finding& finding) {
    return std::move(finding);
  }
}

bool Property::is_served_by(const Suspect& suspect) const {
  return (needs == answer && suspect.run) || (needs == route && suspect.solve) ||
         (needs == distance && suspect.distance) || (needs == text && suspect.write_and_read);
}

std::span<const Property> properties() { return registry; }

const Property& direct_check(Question question) {
  return *std::ranges::find(registry, question, &Property::needs);
}

}  // namespace mazecheck
