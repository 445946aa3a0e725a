#include "fuzz/mutator.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck::fuzz {

Cube mutated_cube(Cube cube, Dice& dice) {
  // Coverage cannot tell one route from the next, so a corpus would soon hold too few of them.
  static constexpr std::array plantings{extreme_cube,     extreme_cube,     extreme_cube,
                                        through_one_move, through_one_move, winding_route,
                                        long_detour,      straight_route};
  static constexpr std::array<Edit, 9> edits{with_alike_plates, with_alike_plates, with_rival,
                                             with_room,         with_room,         with_noise,
                                             with_new_stretch,  with_new_stretch,  with_flips};
  if (dice.percent(30)) return dice.pick(plantings)(dice);
  const Edit edit = dice.pick(edits);
  return edit(cube, dice);
}

Puzzle mutated(Puzzle puzzle, Dice& dice) {
  Plate& plate = puzzle.plates[dice.below(side)];
  Plate& other = puzzle.plates[dice.below(side)];
  switch (dice.below(20)) {
    case 0:
      plate = laid(plate, dice.between(1, 7));
      return puzzle;
    case 1:
      std::swap(plate, other);
      return puzzle;
    case 2:
      plate = turned(other, dice.below(turn_count));
      return puzzle;
    case 3:
      plate = random_plate(dice, dice.between(0, 100));
      return puzzle;
    case 4:
    case 5:
    case 6:
      return with_flips(puzzle, dice);
    default:
      const Solution solution = solve(puzzle);
      const bool is_usable = !solution_fault(puzzle, solution);
      return scrambled(mutated_cube(is_usable ? best_cube(puzzle, solution) : puzzle, dice), dice);
  }
}

Puzzle crossed(Puzzle first, const Puzzle& second, Dice& dice) {
  for (int plate = 0; plate < side; ++plate) {
    if (dice.percent(50)) first.plates[plate] = second.plates[plate];
  }
  return first;
}

}  // namespace mazecheck::fuzz
