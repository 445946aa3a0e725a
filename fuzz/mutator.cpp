#include "fuzz/mutator.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck::fuzz {
namespace {

/// A flipped cell mostly cuts a long route; this keeps one.
Puzzle with_new_stretch(const Puzzle& puzzle, Dice& dice) {
  const Solution solution = solve(puzzle);
  if (solution.answer == no_route) return cube_of(straight_snake(dice));
  const std::optional<Route> route = rerouted(solution.route, dice);
  return unstacked(cube_of(route.value_or(solution.route)), solution.stacking);
}

}  // namespace

Puzzle mutated(Puzzle puzzle, Dice& dice) {
  Plate& plate = puzzle.plates[dice.below(side)];
  Plate& other = puzzle.plates[dice.below(side)];
  switch (dice.below(12)) {
    case 0:
      plate = turned(plate, dice.between(1, 3));
      return puzzle;
    case 1:
      plate = mirrored(plate);
      return puzzle;
    case 2:
      std::swap(plate, other);
      return puzzle;
    case 3:
      plate = turned(other, dice.below(turn_count));
      return puzzle;
    case 4:
      plate |= turned(plate, dice.between(1, 2));
      return puzzle;
    case 5:
      plate = random_plate(dice, dice.between(0, 100));
      return puzzle;
    case 6:
    case 7:
      return with_new_stretch(puzzle, dice);
    default:
      return with_flips(puzzle, dice);
  }
}

Puzzle crossed(Puzzle first, const Puzzle& second, Dice& dice) {
  for (int plate = 0; plate < side; ++plate) {
    if (dice.percent(50)) first.plates[plate] = second.plates[plate];
  }
  return first;
}

}  // namespace mazecheck::fuzz
