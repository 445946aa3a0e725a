// A snake is a route that never touches itself, so that a cube with only its cells open has no
// shorter route. Blocking the cells off a best route keeps a puzzle's answer, so every answer is
// that of some snake: the families, the hunt and the shrinker all work on snakes.
#pragma once

#include <mazecheck/solver/solve.hpp>
#include <optional>

#include "props/puzzles/dice.hpp"

namespace mazecheck {

inline constexpr Cell up{1, 0, 0};
inline constexpr Cell down{-1, 0, 0};
inline constexpr Cell south{0, 1, 0};
inline constexpr Cell north{0, -1, 0};
inline constexpr Cell east{0, 0, 1};
inline constexpr Cell west{0, 0, -1};
inline constexpr std::array directions{up, down, south, north, east, west};

constexpr Cell operator+(Cell a, Cell b) {
  return {a.layer + b.layer, a.row + b.row, a.column + b.column};
}
constexpr Cell operator-(Cell a, Cell b) {
  return {a.layer - b.layer, a.row - b.row, a.column - b.column};
}
constexpr bool is_inside(Cell cell) {
  const auto fits = [](int value) { return value >= 0 && value < side; };
  return fits(cell.layer) && fits(cell.row) && fits(cell.column);
}

constexpr int moves_of(const Route& route) { return static_cast<int>(route.size()) - 1; }

/// Whether no stacking of the snake's five layers has a shorter route than the snake itself.
bool is_best_route(const Route& snake);

/// A random snake of 12 moves.
Route straight_snake(Dice& dice);

/// The snake with a random stretch laid anew, or nothing if the new stretch runs into a dead end.
std::optional<Route> rerouted(const Route& snake, Dice& dice);

/// Reroutes `snake` up to `tries` times toward a length of `moves`, keeping it a best route.
Route grown(Route snake, int moves, int tries, Dice& dice);

}  // namespace mazecheck
