#include "props/puzzles/snakes.hpp"

#include <algorithm>

namespace mazecheck {
namespace {

/// The cells that the route cannot go on to without touching itself.
CellSet barred_by(const Route& route) {
  CellSet behind = 0;
  for (int step = 0; step < moves_of(route); ++step) behind |= set_of(route[step]);
  return around(behind) | set_of(route.back());
}

/// Extends the route by a random shortest way to `goal` through `open`, if there is one.
bool extend(Route& route, Cell goal, CellSet open, Random& random) {
  if (route.back() == goal) return true;
  const CellSet here = set_of(route.back());
  open &= ~barred_by(route);
  std::array<CellSet, cube_cells> within;  // Element n holds the cells within n moves of the goal.
  within[0] = set_of(goal) & open;
  int moves = 0;
  for (; (around(within[moves]) & here) == 0; ++moves) {
    within[moves + 1] = around(within[moves]) & open;
    if (within[moves + 1] == within[moves]) return false;
  }
  for (; moves >= 0; --moves) {
    route.push_back(random_cell(around(set_of(route.back())) & within[moves], random));
  }
  return true;
}

/// Extends the route by a random walk through `open`, until it is stuck or has made `moves`.
void wander(Route& route, CellSet open, int moves, Random& random) {
  for (open &= ~barred_by(route); moves > 0; --moves) {
    const CellSet choices = around(set_of(route.back())) & open;
    if (choices == 0) return;
    route.push_back(random_cell(choices, random));
    open &= ~choices;
  }
}

Route at_entrance() {
  Route route;
  route.reserve(64);
  route.push_back(entrance_cell);
  return route;
}

}  // namespace

Route shortest_route(const Cube& cube) {
  Random random(0);
  Route route = at_entrance();
  const bool found = cube.is_open(entrance_cell) && extend(route, exit_cell, set_of(cube), random);
  return found ? route : Route();
}

Route straight_snake(Random& random) {
  std::array<Cell, shortest_possible> moves;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    moves[move] = std::array{up, south, east}[move % 3];
  }
  random.shuffle(moves);
  Route snake = at_entrance();
  for (const Cell move : moves) snake.push_back(snake.back() + move);
  return snake;
}

std::optional<Route> snake_through(Cell from, Cell to, Random& random) {
  Route route = at_entrance();
  const CellSet kept_clear = around(set_of(to) | set_of(exit_cell)) & ~set_of(from);
  if (!extend(route, from, ~kept_clear, random) || !extend(route, to, set_of(to), random) ||
      !extend(route, exit_cell, all_cells, random)) {
    return std::nullopt;
  }
  return route;
}

Route wandering_snake(CellSet region, int moves, Random& random) {
  Route route = at_entrance();
  region &= ~around(set_of(exit_cell));
  extend(route, Cell::at(first_of(region)), all_cells, random);
  wander(route, region, moves, random);
  while (!extend(route, exit_cell, all_cells, random)) route.pop_back();
  return route;
}

std::optional<Route> rerouted(const Route& snake, Random& random) {
  const int stretch = random.between(2, 14);
  const int centre = random.between(1, moves_of(snake) - 1);
  const int from = std::max(centre - stretch / 2, 0);
  const int to = std::min(centre + (stretch + 1) / 2, moves_of(snake));

  CellSet ahead = 0;
  for (int step = to + 1; step <= moves_of(snake); ++step) ahead |= set_of(snake[step]);
  const CellSet open = ~around(ahead) | set_of(snake[to]);
  Route route(snake.begin(), snake.begin() + from + 1);
  wander(route, open & ~around(set_of(snake[to])), random.below(stretch + 4), random);
  while (!extend(route, snake[to], open, random)) {
    if (moves_of(route) == from) return std::nullopt;
    route.pop_back();
  }
  route.insert(route.end(), snake.begin() + to + 1, snake.end());
  if (route == snake) return std::nullopt;
  return route;
}

}  // namespace mazecheck
