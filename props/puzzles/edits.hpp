// Small changes to puzzles, beyond the public ones. None of them calls the solver.
#pragma once

#include <mazecheck/props/edits.hpp>
#include <mazecheck/solver/solve.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck {

inline constexpr Stacking as_given{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}};
inline constexpr Order given_order{{0, 1, 2, 3, 4}};
inline constexpr Plate corner_cells = 0b10001'00000'00000'00000'10001;

/// Element n is `under_symmetry(entrance_cell, n)`.
inline constexpr std::array<Cell, 8> cube_corners{
    {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {4, 4, 0}, {0, 0, 4}, {4, 0, 4}, {0, 4, 4}, {4, 4, 4}}};

/// Whether the first answer is as good as the second, or better. Any number beats `no_route`.
constexpr bool is_no_worse(int answer, int other) {
  return other == no_route || (answer != no_route && answer <= other);
}

/// All 120, in the order of std::next_permutation.
const std::vector<Order>& all_orders();

/// West and east swapped.
Plate mirrored(Plate plate);

/// One of the eight ways to lay a plate down: four turns, and then those of its mirror image.
Plate laid(Plate plate, int way);
/// Undoes `laid`.
Plate taken_back(Plate plate, int way);

/// Which plates of a puzzle are copies of one another, or are symmetric.
class Likeness {
 public:
  Likeness() = default;
  /// It looks at the first `ways` of `laid`.
  Likeness(const Puzzle& puzzle, int ways);

  /// The cells, and those that must change with them for the plates to stay alike.
  [[nodiscard]] Puzzle with_copies(const Puzzle& cells) const;

 private:
  struct Copy {
    int plate;
    int way;
    int other;
  };
  std::vector<Copy> copies_;
};

/// Where a clockwise quarter turn of its layer takes the cell.
constexpr Cell quarter_turned(Cell cell) { return {cell.layer, cell.column, side - 1 - cell.row}; }

/// The puzzle that `stacking` makes into `cube`.
Puzzle unstacked(const Cube& cube, const Stacking& stacking);

/// The cube turned as a whole until one end of its main diagonal lies at `corner`. That is just
/// another stacking of the same plates.
Cube turned_to(Cell corner, const Cube& cube);

/// The cube in which just the route's cells are open.
Cube cube_of(const Route& route);

/// The stacking and the cube that the solution walks through. Without a route, the plates as given.
/// A route on another diagonal has its cube turned as a whole, to lie on the main one.
Stacking best_stacking(const Solution& solution);
Cube best_cube(const Puzzle& puzzle, const Solution& solution);

/// The puzzle with all but its solution's route blocked. The answer stays the same.
Puzzle route_only(const Solution& solution);

/// The cells that are open in either.
Puzzle overlaid(Puzzle puzzle, const Puzzle& other);
/// The cells that are open in the first alone.
Puzzle without(Puzzle puzzle, const Puzzle& other);

std::vector<Cell> cells_that_are(bool open, const Puzzle& puzzle);

/// The cube has 48 symmetries: 6 orders of its axes, each of which may be reversed. The first
/// eight only reverse axes, and take the entrance to each corner.
inline constexpr int symmetry_count = 48;
/// These two keep the main diagonal. The first gives the same maze walked backwards.
inline constexpr int all_axes_reversed = 7;
inline constexpr int rows_for_columns = 8;
Cell under_symmetry(Cell cell, int symmetry);
Cube under_symmetry(const Cube& cube, int symmetry);

/// The same number on every machine.
std::uint64_t hash_of(const Puzzle& puzzle);

Plate random_plate(Random& random, int percent_open);
Puzzle random_puzzle(Random& random, int percent_open);
Turns random_turns(Random& random);
Order random_order(Random& random);
Stacking random_stacking(Random& random);

/// The cube's layers in a random order and random turns.
Puzzle scrambled(const Cube& cube, Random& random);

/// Flips from one to three cells.
Puzzle with_flips(Puzzle puzzle, Random& random);

}  // namespace mazecheck
