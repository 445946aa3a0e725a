#include "props/puzzles/snakes.hpp"

#include <algorithm>
#include <cstdlib>

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck {
namespace {

constexpr auto neighbours = [] {
  std::array<CellSet, cube_cells> sets{};
  for (int index = 0; index < cube_cells; ++index) {
    for (const Cell direction : directions) {
      const Cell next = Cell::at(index) + direction;
      if (is_inside(next)) sets[index] |= set_of(next.index());
    }
  }
  return sets;
}();

/// Extends `route` by a random walk to `goal` that backs out of dead ends, within a budget.
bool wander(Route& route, Cell goal, CellSet barred, int& budget, Dice& dice) {
  const Cell here = route.back();
  if ((neighbours[here.index()] & set_of(goal.index())) != 0) return true;
  std::array<Cell, directions.size()> choices;
  int count = 0;
  for (const Cell direction : directions) {
    const Cell next = here + direction;
    if (is_inside(next) && (barred & set_of(next.index())) == 0) choices[count++] = next;
  }
  barred |= neighbours[here.index()] | set_of(here.index());
  while (count > 0 && --budget >= 0) {
    std::swap(choices[dice.below(count)], choices[count - 1]);
    route.push_back(choices[--count]);
    if (wander(route, goal, barred, budget, dice)) return true;
    route.pop_back();
  }
  return false;
}

}  // namespace

bool is_best_route(const Route& snake) { return solve(cube_of(snake)).answer == moves_of(snake); }

Route straight_snake(Dice& dice) {
  std::array<Cell, shortest_possible> moves;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    moves[move] = std::array{up, south, east}[move % 3];
  }
  dice.shuffle(moves);
  Route snake{entrance_cell};
  for (const Cell move : moves) snake.push_back(snake.back() + move);
  return snake;
}

std::optional<Route> rerouted(const Route& snake, Dice& dice) {
  const int last = moves_of(snake);
  const int stretch = dice.between(2, 14);
  const int centre = dice.between(1, last - 1);
  const int from = std::max(centre - stretch / 2, 0);
  const int to = std::min(centre + (stretch + 1) / 2, last);

  CellSet barred = 0;
  for (int step = 0; step <= last; ++step) {
    const int index = snake[step].index();
    if (step < from || step > to) barred |= neighbours[index] | set_of(index);
  }
  Route route(snake.begin(), snake.begin() + from + 1);
  int budget = 2 * stretch + 6;
  if (!wander(route, snake[to], barred, budget, dice)) return std::nullopt;
  route.insert(route.end(), snake.begin() + to, snake.end());
  if (route == snake) return std::nullopt;
  return route;
}

Route grown(Route snake, int moves, int tries, Dice& dice) {
  const auto miss = [&](const Route& route) { return std::abs(moves_of(route) - moves); };
  for (; tries > 0 && miss(snake) > 0; --tries) {
    std::optional<Route> next = rerouted(snake, dice);
    if (next && miss(*next) <= miss(snake) && is_best_route(*next)) snake = *std::move(next);
  }
  return snake;
}

}  // namespace mazecheck
