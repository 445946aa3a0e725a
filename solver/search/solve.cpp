#include <algorithm>
#include <bit>
#include <mazecheck/solver/solve.hpp>

#include "solver/search/flood.hpp"
#include "solver/search/straight.hpp"
#include "solver/search/winding.hpp"

namespace mazecheck {
namespace search {
namespace {

constexpr Plate corners = 0b10001'00000'00000'00000'10001;

/// Element n holds the cells of n's colour that lie within n moves of the start.
using Waves = std::array<Word, cube_cells + 2>;

Word next_to(Word cells, int colour) {
  return colour == 0 ? next_to_even(cells) : next_to_odd(cells);
}

/// Corners are all even cells, so `from` and `to` are bits of the even word.
int spread_waves(Bitboard open, Word from, Word to, Waves& waves) {
  waves[0] = from & open.even;
  for (int moves = 2;; moves += 2) {
    waves[moves - 1] = next_to_even(waves[moves - 2]) & open.odd;
    waves[moves] = next_to_odd(waves[moves - 1]) & open.even;
    if ((waves[moves] & to) != 0) return moves;
    if (waves[moves] == waves[moves - 2]) return no_route;
  }
}

Route trace_route(const Pieces& pieces, const Stacking& stacking) {
  Bitboard open{};
  for (int layer = 0; layer < side; ++layer) {
    const auto [plate, turns] = stacking[layer];
    open = open | in_layer(pieces.cells[plate * turn_count + turns], layer);
  }
  Waves waves;
  const int moves = spread_waves(open, entrance_bit, exit_bit, waves);
  Route route(moves + 1);
  Word choices = exit_bit;
  for (int step = moves; step > 0; --step) {
    const int bit = std::countr_zero(choices);
    route[step] = Cell::at(2 * bit + step % 2);
    choices = next_to(Word{1} << bit, step % 2) & waves[step - 1];
  }
  return route;
}

}  // namespace

Solution solve_with(const Kernel& kernel, const Puzzle& puzzle) {
  // The entrance and the exit are corners of two different plates.
  const auto has_open_corner = [](Plate plate) { return (plate & corners) != 0; };
  if (std::ranges::count_if(puzzle.plates, has_open_corner) < 2) return {};

  const Pieces pieces(puzzle);
  if (std::optional<Solution> straight = find_straight_route(pieces)) return *std::move(straight);
  Solution solution = find_winding_stacking(pieces, kernel.flood);
  if (solution.answer != no_route) solution.route = trace_route(pieces, solution.stacking);
  return solution;
}

}  // namespace search

Solution solve(const Puzzle& puzzle) { return solve_with(search::kernels().front(), puzzle); }

int cube_distance(const Cube& cube, Cell entrance) {
  using namespace search;
  Bitboard open{};
  for (int layer = 0; layer < side; ++layer) {
    open = open | in_layer(split(cube.plates[layer]), layer);
  }
  const int bit = entrance.index() / 2;
  Waves waves;
  return spread_waves(open, entrance_bit << bit, exit_bit >> bit, waves);
}

}  // namespace mazecheck
