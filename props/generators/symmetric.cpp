// The searched families that take away a program's second chances. A program meets the best route
// twice, or on four diagonals eight times, so a slip only shows if it matters in every copy.
#include <cmath>

#include "props/generators/needles.hpp"
#include "props/generators/searched.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

/// The cell as one of the eight copies of a route has it: turned, and for an odd copy reversed.
Cell in_copy(Cell cell, int copy) {
  for (int turn = 0; turn < copy / 2; ++turn) cell = {cell.layer, cell.column, side - 1 - cell.row};
  return copy % 2 == 0 ? cell : exit_cell - cell;
}

/// Adds ways that are longer than the route, most by just two moves, while the cube stays the best.
Cube with_forks(const Route& snake, int tries, bool at_both_ends, Dice& dice) {
  Cube cube = cube_of(snake);
  for (; tries > 0; --tries) {
    const std::optional<Route> way = rerouted(snake, dice);
    const int excess = way ? moves_of(*way) - moves_of(snake) : 0;
    if (excess <= 0 || (excess > 2 && dice.percent(70))) continue;
    Cube forked = overlaid(cube, cube_of(*way));
    if (at_both_ends) forked = overlaid(forked, under_symmetry(forked, 7));
    if (cube_distance(forked) == moves_of(snake) && solve(forked).answer == moves_of(snake))
      cube = forked;
  }
  return cube;
}

}  // namespace

Puzzle draw_orbit(Dice& dice) {
  const Cell from = Cell::at(dice.below(cube_cells));
  const Cell to = from + dice.pick(directions);
  const bool wants_move = is_inside(to) && dice.percent(60);
  const auto copies_in = [&](const Route& route) {
    std::array<int, cube_cells> step_at;
    step_at.fill(-cube_cells);
    for (int step = 0; step <= moves_of(route); ++step) step_at[route[step].index()] = step;
    double count = 0;
    for (int copy = 0; copy < 8; ++copy) {
      const int first = step_at[in_copy(from, copy).index()];
      if (first < 0) continue;
      const bool has_move =
          !wants_move || step_at[in_copy(to, copy).index()] - first == (copy % 2 == 0 ? 1 : -1);
      count += has_move ? 1 : 0.3;
    }
    return count;
  };
  Route snake = best_snake(dice, 16, 28);
  for (int step = 0; step < 2500 && copies_in(snake) < 8; ++step) {
    std::optional<Route> next = rerouted(snake, dice);
    if (next && dice.chance(std::exp((copies_in(*next) - copies_in(snake)) / 0.2)) &&
        is_best_route(*next)) {
      snake = *std::move(next);
    }
  }
  return scrambled(cube_of(snake), dice);
}

Puzzle draw_palindrome(Dice& dice) {
  constexpr Cell centre{2, 2, 2};
  // Long ones are rare, so the length that is asked for falls as the tries go by.
  for (int tries = 0, least = dice.between(14, 30);; least -= ++tries % 200 == 0 ? 1 : 0) {
    const int detour = dice.between(4, 24);
    const Route walk = wandering_snake(all_cells, detour, dice);
    const auto middle = std::ranges::find(walk, centre);
    if (middle == walk.end()) continue;
    const Cube half = cube_of(Route(walk.begin(), middle + 1));
    const Route snake = shortest_route(overlaid(half, under_symmetry(half, 7)));
    if (moves_of(snake) < std::max(least, shortest_possible) || !is_best_route(snake)) continue;
    const int forks = dice.percent(50) ? 0 : 80;
    return scrambled(with_forks(snake, forks, true, dice), dice);
  }
}

Puzzle draw_forks(Dice& dice) {
  const Route snake = best_snake(dice, 14, 32);
  return scrambled(with_forks(snake, 300, false, dice), dice);
}

Puzzle draw_crossing(Dice& dice) {
  for (;;) {
    const Route snake = best_snake(dice, 12, 16);
    const Cell corner = under_symmetry(entrance_cell, 2 * dice.between(1, 3));
    const Cube cube = overlaid(cube_of(snake), turned_to(corner, winding_route(dice)));
    if (solve(cube).answer == moves_of(snake) && cube_distance(cube, corner) > moves_of(snake) &&
        (is_needle(cube) || dice.percent(2))) {
      return scrambled(cube, dice);
    }
  }
}

Puzzle draw_variant(Dice& dice) {
  const Puzzle original = dice.pick(corpus()).puzzle;
  Cube cube = best_cube(original, solve(original));
  if (dice.percent(50)) cube = mirrored(cube);
  const auto change = [&] { return with_new_stretch(cube, dice); };
  const auto stays_best = [](const Cube& changed) {
    return cube_distance(changed) == solve(changed).answer;
  };
  if (dice.percent(50)) cube = first_good(change, stays_best);
  return scrambled(sometimes_padded(cube, dice), dice);
}

}  // namespace mazecheck
