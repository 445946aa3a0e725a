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
    default:
      return with_cell(puzzle, open, false);
  }
}

/// Now and then, the number of calls after which a counter wraps round, and otherwise 0. A counter
/// of 8 or 16 bits wraps after 256 or 65,536 calls, or one call sooner if it skips zero.
int counter_period(Random& random) {
  const int draw = random.below(1000);
  const int period = draw < 1 ? 65'536 : draw < 40 ? 256 : 0;
  return period == 0 ? 0 : period - random.below(2);
}

}  // namespace

Sequence sequence_around(const Planted& last, std::int64_t most_earlier, Random& random) {
  Sequence sequence{{}, last};
  std::vector<Puzzle>& earlier = sequence.earlier;
  if (const int period = counter_period(random); period != 0 && period <= most_earlier) {
    // A solver may mark visited cells with the number of the call. Once that number wraps, the
    // first puzzle's marks look new. One cheap puzzle is repeated until then. The empty one and
    // `unlike_plates` overwrite few marks. The third choice has a route, which the solver may miss
    // at the call where the number wraps.
    const Puzzle unlike_plates{{1 << 1, 1 << 2, 1 << 6, 1 << 7, 1 << 12}};
    earlier.assign(period,
                   random.pick(std::array{Puzzle{}, unlike_plates, through_one_move(random)}));
    // The first puzzle is the same as the last or much like it, so that its marks get in the way.
    const int kind = random.below(4);
    earlier.front() = kind == 0   ? near_copy(last.puzzle, random)
                      : kind == 1 ? with_equal_plates(last.puzzle, random)
                                  : last.puzzle;
    return sequence;
  }
  do {
    earlier.push_back(near_copy(last.puzzle, random));
  } while (std::ssize(earlier) < most_earlier && random.percent(30));
  // The copy most often has the worse answer. If it is asked last, a cache that confuses the two
  // gives too good an answer.
  if (random.percent(30)) std::swap(sequence.last.puzzle, earlier.back());
  return sequence;
}

}  // namespace mazecheck
