// The calls that come before a puzzle, for a solver that remembers them.
#include "props/generators/arguments.hpp"
#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

/// A puzzle that a cache may mistake for this one, if its key leaves out a cell, a plate, the turns
/// or the order.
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
    case 6:  // Moving a cell to another plate keeps the XOR of the plates, and mostly their sum.
      puzzle.set_open(open, false);
      other ^= Plate{1} << open.index() % plate_cells;
      return puzzle;
    case 7:
      return with_flips(puzzle, random);
    case 8:  // Equal plates cancel in a XOR, if they change together.
      return without(puzzle, Likeness(puzzle, turn_count).with_copies(cube_of(set_of(open))));
    default:
      return with_cell(puzzle, open, false);
  }
}

/// A solver may mark what it has visited with the number of the call. Once that number wraps round,
/// old marks look new. That takes `period` calls, or one fewer if the number skips zero. So one
/// puzzle is asked again after each of these. All are thin, so that they overwrite few marks, and
/// have a route, so that the solver cannot return before it has counted the call.
Sequence across_a_wrap(int period, Random& random) {
  const auto thin_puzzle = [&] {
    const Cube cube = through_one_move(random);
    const Stacking stacking = random_stacking(random);
    return Planted{unstacked(cube, stacking), stacking};
  };
  Sequence sequence{std::vector(period + 1, thin_puzzle().puzzle), thin_puzzle()};
  sequence.earlier.front() = sequence.earlier.back() = thin_puzzle().puzzle;
  const Puzzle& last = sequence.last.puzzle;
  sequence.earlier[2] = random.percent(70) ? last : near_copy(last, random);
  return sequence;
}

}  // namespace

Sequence sequence_around(const Planted& last, std::int64_t most_earlier, Random& random) {
  const int draw = random.below(1000);
  const int period = draw < 1 ? 1 << 16 : 1 << 8;
  if (draw < 20 && period < most_earlier) return across_a_wrap(period, random);

  Sequence sequence{{}, last};
  std::vector<Puzzle>& earlier = sequence.earlier;
  do {
    earlier.push_back(near_copy(last.puzzle, random));
  } while (std::ssize(earlier) < most_earlier && random.percent(30));
  // The copy most often has the worse answer. If it is asked last, a cache that confuses the two
  // gives too good an answer.
  if (random.percent(30)) std::swap(sequence.last.puzzle, earlier.back());
  return sequence;
}

}  // namespace mazecheck
