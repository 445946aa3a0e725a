#include "verify/explain/route_guesses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

using GuessList = std::vector<Guess>;
using RouteTest = std::function<bool(const Route&)>;

constexpr std::array named_axes{std::pair("layer", &Cell::layer), std::pair("row", &Cell::row),
                                std::pair("column", &Cell::column)};

/// A program meets a route once forward and once reversed, and on four diagonals in four turns too.
/// It only misses the route if it fails on every one of those copies.
bool fails_every_copy(Route route, const RouteTest& fails, int diagonals) {
  for (int copy = 0; copy < 2 * diagonals; ++copy) {
    if (!fails(route)) return false;
    std::ranges::reverse(route);
    for (Cell& cell : route) {
      cell = exit_cell - cell;
      if (copy % 2 == 1) cell = {cell.layer, cell.column, side - 1 - cell.row};
    }
  }
  return true;
}

void add_guess(GuessList& guesses, const std::string& need, double weight, const RouteTest& fails) {
  for (const int diagonals : {1, turn_count}) {
    guesses.push_back({need, weight, [=](const Route& route) {
                         return fails_every_copy(route, fails, diagonals);
                       }});
  }
}

void add_lost_move(GuessList& guesses, const std::string& need, double weight,
                   const std::function<bool(Cell from, Cell step)>& is_lost) {
  add_guess(guesses, need, weight, [=](const Route& route) {
    const auto is_lost_step = [&](Cell from, Cell to) { return is_lost(from, to - from); };
    return std::ranges::adjacent_find(route, is_lost_step) != route.end();
  });
}

/// Slips in a table of directions, or in a test of the bounds.
void add_directions(GuessList& guesses) {
  add_lost_move(guesses, "move down, north or west", 20,
                [](Cell, Cell step) { return step.index() < 0; });
  add_lost_move(guesses, "move north or west", 10,
                [](Cell, Cell step) { return step == north || step == west; });
  add_lost_move(
      guesses, "move back into the first layer, row or column", 10,
      [](Cell from, Cell step) { return step.index() < 0 && !is_inside(from + step + step); });
  for (const auto& [name, axis] : named_axes) {
    add_lost_move(guesses, fmt::format("step onto a cell of the first {}", name), 10,
                  [axis = axis](Cell from, Cell step) { return (from + step).*axis == 0; });
  }
  for (const Cell direction : directions) {
    const std::string moving = fmt::format("move {}", name_of(direction));
    add_lost_move(guesses,
                  direction == north  ? "move north, to the previous row"
                  : direction == west ? "move west, to the previous column"
                  : direction == down ? "move down a layer"
                                      : moving,
                  20, [=](Cell, Cell step) { return step == direction; });
    for (const auto& [name, axis] : named_axes) {
      for (int at = 0; at < side; ++at) {
        // Reversed, the same move starts from this place instead.
        const int opposite = side - 1 - at - direction.*axis;
        if (opposite < at) continue;
        add_lost_move(
            guesses,
            fmt::format("{} from {} {}{}", moving, name, at + 1,
                        opposite == at ? "" : fmt::format(" and from {} {}", name, opposite + 1)),
            direction.*axis != 0 ? 8 : 2, [=, axis = axis](Cell from, Cell step) {
              return step == direction && from.*axis == at;
            });
      }
    }
  }
}

/// Pruning that asks the entrance, or either end, for an open neighbour in its own layer.
void add_ends(GuessList& guesses) {
  const auto begins_up = [](const Route& route) { return route[1].layer == 1; };
  add_guess(guesses, "begin and end with a move up", 8, begins_up);
  add_guess(guesses, "begin or end with a move up", 8, [=](const Route& route) {
    return begins_up(route) || route[route.size() - 2].layer == side - 2;
  });
}

/// Visited marks that are numbered with too small a stride, so that two cells share one.
void add_strides(GuessList& guesses) {
  for (const int per_row : {side - 1, side}) {
    for (const int per_layer : {5, 10, 16, 20, 24, 25}) {
      add_guess(guesses, "pass two cells that too small a stride would give one number", 2,
                [=](const Route& route) {
                  std::bitset<cube_cells> marks;
                  for (const auto [layer, row, column] : route) {
                    marks.set(per_layer * layer + per_row * row + column);
                  }
                  return marks.count() < route.size();
                });
    }
  }
}

std::string place_of(Cell cell) {
  return fmt::format("layer {}, row {}, column {}", cell.layer + 1, cell.row + 1, cell.column + 1);
}

/// One cell or one move of the missed route.
void add_places(GuessList& guesses, const Route& missed) {
  for (int step = 1; step <= moves_of(missed); ++step) {
    // Reversal makes a cell and the opposite one alike, so the earlier of the two is named.
    const Cell from = missed[step - 1];
    const Cell to = missed[step];
    const Cell first = std::min(to, exit_cell - to);
    add_lost_move(guesses, fmt::format("pass both {} and the opposite cell", place_of(first)), 0.5,
                  [=](Cell at, Cell move) { return at + move == first; });
    const Cell start = std::min(from, exit_cell - to);
    add_lost_move(guesses,
                  fmt::format("move {} from {}, and likewise when reversed", name_of(to - from),
                              place_of(start)),
                  0.25, [=](Cell at, Cell move) { return at == start && move == to - from; });
  }
}

}  // namespace

GuessList guesses_about(const Route& missed) {
  GuessList guesses;
  add_directions(guesses);
  add_ends(guesses);
  add_strides(guesses);
  add_places(guesses, missed);
  for (int least = shortest_possible + 2; least <= moves_of(missed); least += 2) {
    guesses.push_back({"length", least == moves_of(missed) ? 20.0 : 2.0,
                       [least](const Route& route) { return moves_of(route) >= least; }});
  }
  std::erase_if(guesses, [&](const Guess& guess) { return !guess.misses(missed); });
  return guesses;
}

}  // namespace mazecheck
