// The searched families that take away a program's second chances. A program meets the best route
// twice, or on four diagonals eight times, so a slip only shows if it matters in every copy.
#include <algorithm>
#include <cmath>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/planting.hpp"
#include "verify/families/needles.hpp"
#include "verify/families/searched.hpp"
#include "verify/families/searches.hpp"

namespace mazecheck {
namespace {

/// The cell as one of the eight copies of a route has it: turned, and for an odd copy reversed.
Cell in_copy(Cell cell, int copy) {
  for (int turn = 0; turn < copy / 2; ++turn) cell = {cell.layer, cell.column, side - 1 - cell.row};
  return copy % 2 == 0 ? cell : exit_cell - cell;
}

/// Adds ways that are longer than the route, most by just two moves, while the cube stays the best.
Cube with_forks(const Route& snake, int tries, bool at_both_ends, Random& random) {
  Cube cube = cube_of(snake);
  for (; tries > 0; --tries) {
    const std::optional<Route> way = rerouted(snake, random);
    const int excess = way ? moves_of(*way) - moves_of(snake) : 0;
    if (excess <= 0 || (excess > 2 && random.percent(70))) continue;
    Cube forked = overlaid(cube, cube_of(*way));
    if (at_both_ends) forked = overlaid(forked, under_symmetry(forked, all_axes_reversed));
    if (cube_distance(forked) == moves_of(snake) && solve(forked).answer == moves_of(snake)) {
      cube = forked;
    }
  }
  return cube;
}

}  // namespace

Puzzle draw_orbit(Random& random) {
  const Cell from = Cell::at(random.below(cube_cells));
  const Cell to = from + random.pick(directions);
  const bool wants_move = is_inside(to) && random.percent(60);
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
  Route snake = best_snake(random, 16, 28);
  for (int step = 0; step < 2500 && copies_in(snake) < 8; ++step) {
    std::optional<Route> next = rerouted(snake, random);
    if (next && random.chance(std::exp((copies_in(*next) - copies_in(snake)) / 0.2)) &&
        is_best_route(*next)) {
      snake = *std::move(next);
    }
  }
  return scrambled(cube_of(snake), random);
}

Puzzle draw_palindrome(Random& random) {
  constexpr Cell centre{2, 2, 2};
  // Long ones are rare, so the length that is asked for falls as the tries go by.
  for (int tries = 0, least = random.between(14, 30);; least -= ++tries % 200 == 0 ? 1 : 0) {
    const int detour = random.between(4, 24);
    const Route walk = wandering_snake(all_cells, detour, random);
    const auto middle = std::ranges::find(walk, centre);
    if (middle == walk.end()) continue;
    const Cube half = cube_of(Route(walk.begin(), middle + 1));
    const Route snake = shortest_route(overlaid(half, under_symmetry(half, all_axes_reversed)));
    if (moves_of(snake) < std::max(least, shortest_possible) || !is_best_route(snake)) continue;
    const int forks = random.percent(50) ? 0 : 80;
    return scrambled(with_forks(snake, forks, true, random), random);
  }
}

Puzzle draw_forks(Random& random) {
  AStar slips{.marks_when_queued = true};
  slips.estimate_halves = random.pick(std::array{2, 2, 3, 4});
  slips.prefers_newer = random.percent(50);
  const CubeSearcher search =
      random.percent(75) ? a_star(slips) : memoised_depth_first(slips.prefers_newer);
  const int copies = random.percent(60) ? 2 : 8;
  Moves moves{};
  for (int cell = 0; cell < cube_cells; ++cell) moves[cell] = around(set_of(cell)) ^ set_of(cell);
  const auto copies_found = [&](const Cube& cube) {
    int found = 0;
    for (int copy = 0; copy < copies; ++copy) {
      CellSet open = 0;
      for (CellSet left = set_of(cube); left != 0; left &= left - 1) {
        open |= set_of(in_copy(Cell::at(first_of(left)), copy));
      }
      const int entrance = in_copy(entrance_cell, copy - copy % 2).index();
      found +=
          search({moves, open, entrance, cube_cells - 1 - entrance}) == cube_distance(cube) ? 1 : 0;
    }
    return found;
  };

  // A few cells off the route give the annealing forks to work with.
  const auto spare_cells = [](const Cube& cube) {
    return std::min(cube.open_cells() - cube_distance(cube), 10);
  };
  Cube cube = first_good([&] { return cube_of(best_snake(random, 18, 30)); }, is_needle);
  for (int step = 0, found = copies_found(cube); step < 1500 && found > 0; ++step) {
    const Cube next = with_other_forks(cube, random);
    if (next == cube || cube_distance(next) <= shortest_possible) continue;
    const int next_found = copies_found(next);
    const double gain = found - next_found + 0.1 * (spare_cells(next) - spare_cells(cube));
    if (random.chance(std::exp(gain / 0.25)) && solve(next).answer == cube_distance(next) &&
        is_needle(next)) {
      std::tie(cube, found) = std::tie(next, next_found);
    }
  }
  return scrambled(cube, random);
}

Puzzle draw_crossing(Random& random) {
  for (int tries = 0;; ++tries) {
    const Cell corner = under_symmetry(entrance_cell, 2 * random.between(1, 3));
    const Cube first = straight_route(random);
    const Cube cube = overlaid(first, turned_to(corner, through_one_move(random)));
    if (cube_distance(cube, corner) > shortest_possible && (tries > 5000 || is_needle(cube))) {
      return scrambled(cube, random);
    }
  }
}

Puzzle draw_lookalikes(Random& random) {
  // A program that is fooled by one plate or pair is saved by another copy. So several fool it.
  const bool by_symmetry = random.percent(50);
  const Plate overlooked = Plate{1} << random.below(plate_cells);
  for (int tries = 0;; ++tries) {
    Cube cube = random.percent(70) ? straight_route(random) : through_one_move(random);
    const Order layers = random_order(random);
    int changed = 0;
    for (int next = 0; next < side; ++next) {
      Plate& plate = cube.plates[layers[next]];
      if (!by_symmetry && next % 2 == 1) {  // Two pairs of mirror images.
        const int way = random.between(turn_count, 2 * turn_count - 1);
        Plate& other = cube.plates[layers[next - 1]];
        other = laid(plate |= laid(other, way), way);
        ++changed;
      }
      for (int turns = 0; by_symmetry && turns < turn_count; ++turns) {
        // The plate looks the same after a half turn, but for one cell that the route needs.
        const Plate odd_one = turned(overlooked, turns);
        if ((plate & odd_one) == 0 || (plate & turned(odd_one, 2)) != 0) continue;
        plate |= turned(plate & ~odd_one, 2);
        ++changed;
        break;
      }
    }
    if (tries > 2000 ||
        (changed >= 2 && solve(cube).answer == cube_distance(cube) && is_needle(cube))) {
      return scrambled(cube, random);
    }
  }
}

Puzzle draw_variant(Random& random) {
  const Puzzle original = random.pick(corpus()).puzzle;
  Cube cube = best_cube(original, solve(original));
  if (random.percent(50)) cube = mirrored(cube);
  const auto change = [&] { return with_new_stretch(cube, random); };
  const auto stays_best = [](const Cube& changed) {
    return cube_distance(changed) == solve(changed).answer;
  };
  if (random.percent(50)) cube = first_good(change, stays_best);
  return scrambled(sometimes_padded(cube, random), random);
}

}  // namespace mazecheck
