// A snake is a route that never touches itself, so that a cube with only its cells open has no
// shorter route. Blocking the cells off a best route keeps a puzzle's answer, so every answer is
// that of some snake. So the code that draws, searches for or shrinks puzzles works on snakes.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <mazecheck/solver/puzzle.hpp>
#include <optional>
#include <string_view>

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/random.hpp"

namespace mazecheck {

inline constexpr Cell up{1, 0, 0};
inline constexpr Cell down{-1, 0, 0};
inline constexpr Cell south{0, 1, 0};
inline constexpr Cell north{0, -1, 0};
inline constexpr Cell east{0, 0, 1};
inline constexpr Cell west{0, 0, -1};
inline constexpr std::array directions{up, down, south, north, east, west};

constexpr std::string_view name_of(Cell direction) {
  constexpr std::array names{"up", "down", "south", "north", "east", "west"};
  return names.at(std::ranges::find(directions, direction) - directions.begin());
}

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

/// The fewest moves between two cells of an open cube.
inline int moves_between(Cell a, Cell b) {
  return std::abs(a.layer - b.layer) + std::abs(a.row - b.row) + std::abs(a.column - b.column);
}

constexpr int moves_of(const Route& route) { return static_cast<int>(route.size()) - 1; }

/// A shortest route through the cube as it lies, or an empty one. The same every time.
Route shortest_route(const Cube& cube);

/// A random snake of 12 moves.
Route straight_snake(Random& random);

/// A short snake that makes one given move, or nothing if there is no room for one.
std::optional<Route> snake_through(Cell from, Cell to, Random& random);

/// A snake that goes to `region`, wanders in it for up to `moves`, and then makes for the exit.
Route wandering_snake(CellSet region, int moves, Random& random);

/// The snake with a random stretch laid anew, or nothing if the new stretch runs into a dead end.
std::optional<Route> rerouted(const Route& snake, Random& random);

}  // namespace mazecheck
