// The searched families that are aimed at the puzzle's symmetry. A program meets the best route
// twice, or on four diagonals eight times, so a mistake only shows if it matters in every copy.
#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/planting.hpp"
#include "verify/families/annealing.hpp"
#include "verify/families/needles.hpp"
#include "verify/families/searched.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

/// Where the cell lies in one of the cube's eight copies: four turns, each forward and reversed.
Cell in_copy(Cell cell, int copy) {
  for (int turn = 0; turn < copy / 2; ++turn) cell = quarter_turned(cell);
  return copy % 2 == 0 ? cell : exit_cell - cell;
}

/// Whether no other stacking of the cube's layers has a shorter route.
bool lies_best(const Cube& cube) { return solve(cube).answer == cube_distance(cube); }

/// Adds longer ways, each with its reverse, while the cube stays the best. Most add just two moves.
Cube with_forks(const Route& snake, int tries, Random& random) {
  Cube cube = cube_of(snake);
  for (; tries > 0; --tries) {
    const std::optional<Route> way = rerouted(snake, random);
    const int excess = way ? moves_of(*way) - moves_of(snake) : 0;
    if (excess <= 0 || (excess > 2 && random.percent(70))) continue;
    Cube forked = overlaid(cube, cube_of(*way));
    forked = overlaid(forked, under_symmetry(forked, all_axes_reversed));
    if (cube_distance(forked) == moves_of(snake) && lies_best(forked)) cube = forked;
  }
  return cube;
}

}  // namespace

Cube annealed_against(const RecipeSolver& solver, const Cube& start, int steps, Random& random) {
  // A lost move only needs the route laid anew. Another search needs forks to go wrong at.
  const bool needs_forks = solver.recipe().search != nullptr;
  const auto neighbour = [&](const Cube& cube) {
    const Cube changed =
        needs_forks ? with_other_forks(cube, random) : with_new_stretch(cube, random);
    const bool is_wanted = changed != cube && cube_distance(changed) > shortest_possible;
    return is_wanted ? std::optional(changed) : std::nullopt;
  };
  const auto copies_found = [&](const Cube& cube) {
    constexpr Stacking reversed{{{4, 2}, {3, 2}, {2, 2}, {1, 2}, {0, 2}}};
    return solver.copies_found(cube, {as_given, reversed}, cube_distance(cube));
  };
  const auto score = [&](const Cube& cube) {
    // Forks grow from the cells off the route, and a longer route can hold more copies of a move.
    const int moves = cube_distance(cube);
    const double bonus = needs_forks ? 0.1 * std::min(cube.open_cells() - moves, 10) : 0.04 * moves;
    return bonus - copies_found(cube);
  };
  return annealed(
      start,
      {.steps = steps,
       .temperature = 0.25,
       .neighbour = neighbour,
       .score = score,
       .is_allowed =
           [&](const Cube& cube) { return lies_best(cube) && (!needs_forks || is_needle(cube)); },
       .is_done =
           [&](const Cube& cube) {
             return copies_found(cube) == 0 && solver(cube) != cube_distance(cube);
           }},
      random);
}

Puzzle draw_orbit(Random& random) {
  const Cell from = Cell::at(random.below(cube_cells));
  const Cell to = from + random.pick(directions);
  const bool wants_move = is_inside(to) && random.percent(60);
  // A copy that has the cell but not the move counts a little, which guides the annealing.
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
  const Route start = best_snake(random, 16, 28);
  const Route snake =
      annealed(start,
               {.steps = 2500,
                .temperature = 0.2,
                .neighbour = [&](const Route& route) { return rerouted(route, random); },
                .score = copies_in,
                .is_allowed = is_best_route,
                .is_done = [&](const Route& route) { return copies_in(route) >= 8; }},
               random);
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
    return scrambled(with_forks(snake, forks, random), random);
  }
}

Puzzle draw_forks(Random& random) {
  AStar settings{.marks_when_queued = true};
  settings.estimate_halves = random.pick(std::array{2, 2, 3, 4});
  settings.prefers_newer = random.percent(50);
  Recipe recipe;
  recipe.search =
      random.percent(75) ? a_star(settings) : memoised_depth_first(settings.prefers_newer);
  if (!random.percent(60)) try_four_diagonals(recipe);
  const Cube start = first_good([&] { return cube_of(best_snake(random, 18, 30)); }, is_needle);
  return scrambled(annealed_against(RecipeSolver(recipe), start, 1500, random), random);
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
  // With just one misleading plate or pair, a program finds another copy of the route. So there
  // are at least two.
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
    if (tries > 2000 || (changed >= 2 && lies_best(cube) && is_needle(cube))) {
      return scrambled(cube, random);
    }
  }
}

Puzzle draw_variant(Random& random) {
  const Puzzle original = random.pick(corpus()).puzzle;
  Cube cube = best_cube(original, solve(original));
  if (random.percent(50)) cube = mirrored(cube);
  const auto change = [&] { return with_new_stretch(cube, random); };
  if (random.percent(50)) cube = first_good(change, lies_best);
  return scrambled(sometimes_padded(cube, random), random);
}

}  // namespace mazecheck
