#include "props/checks/case.hpp"

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

/// What a key that leaves something out, or that ignores turns or order, takes for the puzzle.
Puzzle near_copy(Puzzle puzzle, Random& random) {
  Plate& plate = puzzle.plates[random.below(side)];
  Plate& other = puzzle.plates[random.below(side)];
  // Most of a planted puzzle's open cells are on its route, so blocking one changes the answer.
  const Cell open = random_cell(set_of(puzzle) == 0 ? all_cells : set_of(puzzle), random);
  switch (random.below(12)) {
    case 0:
      return puzzle;
    case 1:
      return turned(puzzle, random_turns(random));
    case 2:
      return reordered(puzzle, random_order(random));
    case 3:
      plate = laid(plate, random.between(1, 7));
      return puzzle;
    case 4:
      std::swap(plate, other);
      return puzzle;
    case 5:
      plate = random_plate(random, random.pick(std::array{0, 30, 100}));
      return puzzle;
    case 6:  // Moved to another plate, a cell leaves the sum and the XOR of the plates as they are.
      puzzle.set_open(open, false);
      other ^= Plate{1} << open.index() % plate_cells;
      return puzzle;
    case 7:
      return with_flips(puzzle, random);
    default:
      return with_cell(puzzle, open, false);
  }
}

/// How many calls after the first puzzle the last one comes, or 0 if no counter is aimed at. One
/// of 8 or 16 bits comes round after 256 or 65,536 calls, or one sooner if it skips zero.
int calls_apart(Random& random) {
  const int draw = random.below(1000);
  const int period = draw < 1 ? 65'536 : draw < 40 ? 256 : 0;
  return period == 0 ? 0 : period - random.below(2);
}

}  // namespace

Case random_case(const Puzzle& puzzle, const Random& random) {
  std::array<Random, 3> copies{random, random, random};
  return {.puzzle = puzzle,
          .turns = random_turns(copies[0]),
          .order = random_order(copies[1]),
          .corner = {cube_corners[copies[2].next() % cube_corners.size()]},
          .cell = Cell::at(copies[0].below(cube_cells))};
}

Case with_earlier_puzzles(Case given, std::int64_t most) {
  Random random(hash_of(given.puzzle) + given.simd_target.value_or(0));
  std::vector<Puzzle>& earlier = given.earlier;
  if (const int apart = calls_apart(random); apart != 0 && apart <= most) {
    // The first two hardly have a cell, and so leave the first puzzle's marks alone. The third has
    // a route to lose at the moment when the counter wraps.
    const Puzzle unlike_plates{{1 << 1, 1 << 2, 1 << 6, 1 << 7, 1 << 12}};
    earlier.assign(apart,
                   random.pick(std::array{Puzzle{}, unlike_plates, through_one_move(random)}));
    // Some marks are left by the same work again, and some only by plates that are alike.
    const int kind = random.below(4);
    earlier.front() = kind == 0   ? near_copy(given.puzzle, random)
                      : kind == 1 ? with_equal_plates(given.puzzle, random)
                                  : given.puzzle;
    return given;
  }
  do {
    earlier.push_back(near_copy(given.puzzle, random));
  } while (std::ssize(earlier) < most && random.percent(30));
  // The copy is most often the worse puzzle. Asked last, it shows an answer that is too good.
  if (random.percent(30)) std::swap(given.puzzle, earlier.back());
  return given;
}

}  // namespace mazecheck
