#include "fuzz/mutator.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/planting.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck::fuzz {

Cube mutated_cube(Cube cube, Random& random) {
  // Coverage cannot tell one route from the next, so a corpus would soon hold too few of them.
  static constexpr std::array plantings{extreme_cube,     extreme_cube,     extreme_cube,
                                        through_one_move, through_one_move, winding_route,
                                        long_detour,      straight_route};
  static constexpr std::array<Edit, 8> edits{with_alike_plates, with_alike_plates, with_lone_cells,
                                             with_lone_cells,   with_noise,        with_new_stretch,
                                             with_new_stretch,  with_flips};
  if (random.percent(30)) return random.pick(plantings)(random);
  const Edit edit = random.pick(edits);
  return edit(cube, random);
}

Puzzle mutated(Puzzle puzzle, Random& random) {
  Plate& plate = puzzle.plates[random.below(side)];
  Plate& other = puzzle.plates[random.below(side)];
  switch (random.below(20)) {
    case 0:
      plate = laid(plate, random.between(1, 7));
      return puzzle;
    case 1:
      std::swap(plate, other);
      return puzzle;
    case 2:
      plate = turned(other, random.below(turn_count));
      return puzzle;
    case 3:
      plate = random_plate(random, random.between(0, 100));
      return puzzle;
    case 4:
    case 5:
    case 6:
      return with_flips(puzzle, random);
    default:
      return scrambled(mutated_cube(best_cube(puzzle, plain_solution(puzzle)), random), random);
  }
}

Puzzle crossed(Puzzle first, const Puzzle& second, Random& random) {
  for (int plate = 0; plate < side; ++plate) {
    if (random.percent(50)) first.plates[plate] = second.plates[plate];
  }
  return first;
}

}  // namespace mazecheck::fuzz
