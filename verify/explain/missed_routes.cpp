// A missed route. The probes are other routes in other stackings, and each guess says which of them
// a program with one mistake would miss.
#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "props/puzzles/corpus.hpp"
#include "verify/explain/experiments.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

using enum Cause::Kind;

/// A best route, as a program comes across it in one stacking.
struct Copy {
  Cube cube;
  Stacking stacking;
  Route route;

  /// The same maze, walked backwards.
  [[nodiscard]] Copy reversed() const {
    Copy copy{under_symmetry(cube, all_axes_reversed), stacking, {route.rbegin(), route.rend()}};
    std::ranges::reverse(copy.stacking);
    for (Placement& placement : copy.stacking) placement.turns = (placement.turns + 2) % turn_count;
    for (Cell& cell : copy.route) cell = exit_cell - cell;
    return copy;
  }
  /// The whole cube after a quarter turn, which puts the route on the next diagonal.
  [[nodiscard]] Copy turned_once() const {
    Copy copy{turned(cube, Turns{{1, 1, 1, 1, 1}}), stacking, route};
    for (Placement& placement : copy.stacking) placement.turns = (placement.turns + 1) % turn_count;
    for (Cell& cell : copy.route) cell = {cell.layer, cell.column, side - 1 - cell.row};
    return copy;
  }
  [[nodiscard]] bool is_in_given_order() const { return std::ranges::is_sorted(stacking); }
  [[nodiscard]] bool has_turns(int turns, int from_layer = 0, int to_layer = side) const {
    return std::all_of(stacking.begin() + from_layer, stacking.begin() + to_layer,
                       [=](Placement placement) { return placement.turns == turns; });
  }
  [[nodiscard]] bool is_symmetric() const {
    return mirrored(cube) == cube && turned(cube, Turns{{1, 1, 1, 1, 1}}) == cube;
  }
};

struct Probe {
  Probe(const Cube& cube, const Stacking& stacking)
      : puzzle(unstacked(cube, stacking)),
        answer(solve(puzzle).answer),
        has_one_route(is_needle(puzzle)),
        copies{{cube, stacking, shortest_route(cube)}} {
    while (copies.size() < turn_count) copies.push_back(copies.back().turned_once());
    for (int turns = 0; turns < turn_count; ++turns) copies.push_back(copies[turns].reversed());
  }

  Puzzle puzzle;
  int answer;
  bool has_one_route;
  /// The route on each of the four diagonals, and then each of those backwards.
  std::vector<Copy> copies;
};

/// Every stacking of these plates has a route of 14 moves. All corners are open, and the middle
/// plate joins them by winding ways.
constexpr Cube always_solvable{
    {corner_cells, corner_cells, 0b11101'10111'10000'10111'11101, corner_cells, corner_cells}};

/// The symmetries that swap layers with rows, and with columns.
constexpr std::array layer_swaps{16, 40};

/// The stacking, its order alone, its turns alone, and simpler turns still.
std::vector<Stacking> parts_of(const Stacking& stacking, Random& random) {
  Stacking order = stacking;
  Stacking turns = stacking;
  Stacking same_turns = as_given;
  Stacking one_turn = as_given;
  for (int layer = 0; layer < side; ++layer) {
    order[layer].turns = 0;
    turns[layer].plate = layer;
    same_turns[layer].turns = stacking[0].turns;
  }
  const int turned_layer = random.below(side);
  one_turn[turned_layer].turns = random.between(1, turn_count - 1);
  return {as_given, stacking, order, turns, same_turns, one_turn};
}

/// The first is the route that was missed.
std::vector<Probe> probes_like(const Route& missed, const Stacking& stacking) {
  Random random(1);
  std::vector<Probe> probes{{cube_of(missed), stacking}};
  const auto add = [&](const Cube& cube, const Stacking& how) {
    if (cube_distance(cube) == solve(cube).answer) probes.emplace_back(cube, how);
  };
  for (const Stacking& part : parts_of(stacking, random)) add(cube_of(missed), part);
  add(cube_of(all_cells), as_given);

  // Other stackings of straight routes test the loops, and the rest of the cube.
  for (int count = 0; count < 24; ++count) {
    const Cube straight = cube_of(straight_snake(random));
    const Stacking other = count % 4 == 0 ? stacking : random_stacking(random);
    for (const Stacking& part : parts_of(other, random)) add(straight, part);
    add(cube_of(missed), other);
    Cube with_corners = straight;
    for (int corner = 1; corner < all_axes_reversed; ++corner) {
      if (random.percent(60)) with_corners.set_open(under_symmetry(entrance_cell, corner), true);
    }
    add(with_corners, other);
    Cube symmetric = straight;
    for (Plate& plate : symmetric.plates) {
      for (int way = 1; way < 2 * turn_count; ++way) plate |= laid(plate, way);
    }
    add(symmetric, parts_of(other, random)[2]);
    add(under_symmetry(unstacked(straight, other), layer_swaps[count % 2]), as_given);
    if (count < 3) add(always_solvable, other);
  }

  // Other routes, already stacked, test the search. Some are fresh, and some like the missed one.
  for (int count = 0; count < 300; ++count) {
    Route route =
        count % 3 == 0 ? best_snake(random, 12, std::min(moves_of(missed) + 8, 28)) : missed;
    for (int edits = random.between(1, 4); edits > 0 && count % 3 != 0; --edits) {
      route = rerouted(route, random).value_or(route);
    }
    add(cube_of(route), as_given);
  }
  for (const Cube& cube : extreme_cubes()) {
    if (cube_of(shortest_route(cube)) == cube) add(cube, as_given);
  }
  return probes;
}

/// The guesses that fit the first probe, which the suspect has missed.
struct Guesses {
  const std::vector<Probe>& probes;
  std::vector<Guess> fitting{};

  void add(Cause::Kind kind, const std::string& detail, double weight,
           const std::function<double(const Probe&)>& chance_of_error) {
    Guess guess{kind, detail, weight * chance_of_error(probes[0]), {}};
    if (guess.weight == 0) return;
    for (const Probe& probe : probes) {
      guess.chances.push_back(probe.puzzle == probes[0].puzzle ? 1 : chance_of_error(probe));
    }
    fitting.push_back(std::move(guess));
  }

  /// A program misses a route only if it loses every copy that it comes across. Which those are
  /// depends on its diagonals, and on whether it saves work by symmetry.
  void add_loss(Cause::Kind kind, const std::string& detail, double weight,
                const std::function<double(const Copy&)>& chance_of_loss) {
    const auto add_for = [&](double share, int diagonals, bool (*is_tried)(const Stacking&)) {
      add(kind, detail, weight * share, [&](const Probe& probe) {
        double chance = probe.answer == no_route ? 0 : 1;
        for (int n = 0; n < std::ssize(probe.copies) && chance > 0; ++n) {
          if (n % turn_count >= diagonals || !is_tried(probe.copies[n].stacking)) continue;
          chance = std::min(chance, chance_of_loss(probe.copies[n]));
        }
        return probe.has_one_route ? chance : chance / 2;
      });
    };
    add_for(0.5, 1, [](const Stacking&) { return true; });
    add_for(0.4, turn_count, [](const Stacking&) { return true; });
    add_for(0.05, turn_count, [](const Stacking& s) { return s[0].turns == 0; });
    add_for(0.05, 1, [](const Stacking& s) { return s[0] < s[side - 1]; });
  }

  /// `need` completes "routes that must …".
  void add_lost_move(const std::string& need, double weight,
                     const std::function<bool(Cell from, Cell step)>& is_lost) {
    add_loss(lacks_a_move, need, weight, [&](const Copy& copy) {
      const auto is_lost_step = [&](Cell from, Cell to) { return is_lost(from, to - from); };
      return std::ranges::adjacent_find(copy.route, is_lost_step) != copy.route.end();
    });
  }
};

/// Mistakes in a table of directions, or in a test of the bounds.
void guess_directions(Guesses& guesses) {
  static constexpr std::array axes{std::pair("layer", &Cell::layer), std::pair("row", &Cell::row),
                                   std::pair("column", &Cell::column)};
  guesses.add_lost_move("move north or west", 5,
                        [](Cell, Cell step) { return step == north || step == west; });
  guesses.add_lost_move(
      "move back into the first layer, row or column", 10,
      [](Cell from, Cell step) { return step.index() < 0 && !is_inside(from + step + step); });
  for (const auto& [name, axis] : axes) {
    guesses.add_lost_move(fmt::format("step onto a cell of the first {}", name), 10,
                          [axis = axis](Cell from, Cell step) { return (from + step).*axis == 0; });
  }
  for (const Cell direction : directions) {
    const std::string moving = fmt::format("move {}", name_of(direction));
    const char* const meaning = direction == north  ? ", to the previous row"
                                : direction == west ? ", to the previous column"
                                : direction == down ? " a layer"
                                                    : "";
    guesses.add_lost_move(moving + meaning, 20, [=](Cell, Cell step) { return step == direction; });
    for (const auto& [name, axis] : axes) {
      for (int at = 0; at < side; ++at) {
        // Reversed, the same move starts from this place instead.
        const int opposite = side - 1 - at - direction.*axis;
        if (opposite < at) continue;
        std::string need = fmt::format("{} from {} {}", moving, name, at + 1);
        if (opposite != at) need += fmt::format(" and from {} {}", name, opposite + 1);
        guesses.add_lost_move(need, direction.*axis != 0 ? 4 : 1,
                              [=, axis = axis](Cell from, Cell step) {
                                return step == direction && from.*axis == at;
                              });
      }
    }
  }
}

/// Mistakes at single cells: of the missed route, next to its ends, or with one visited mark.
void guess_cells(Guesses& guesses, const Route& missed) {
  const auto place_of = [](Cell cell) {
    return fmt::format("layer {}, row {}, column {}", cell.layer + 1, cell.row + 1,
                       cell.column + 1);
  };
  for (int step = 1; step <= moves_of(missed); ++step) {
    // Reversal makes a cell and the opposite one alike, so both are guessed under one name.
    const Cell from = missed[step - 1];
    const Cell to = missed[step];
    const std::string passing =
        fmt::format("pass both {} and the opposite cell", place_of(std::min(to, exit_cell - to)));
    const std::string moving =
        fmt::format("move {} from {}, and likewise when reversed", name_of(to - from),
                    place_of(std::min(from, exit_cell - to)));
    for (const Cell start : {from, exit_cell - to}) {
      const Cell cell = start == from ? to : start;
      guesses.add_lost_move(passing, 0.3, [=](Cell at, Cell move) { return at + move == cell; });
      guesses.add_lost_move(moving, 0.15,
                            [=](Cell at, Cell move) { return at == start && move == to - from; });
    }
  }

  const auto begins_up = [](const Copy& copy) { return copy.route[1].layer == 1; };
  guesses.add_loss(lacks_a_move, "begin and end with a move up", 4, begins_up);
  guesses.add_loss(lacks_a_move, "begin or end with a move up", 4, [=](const Copy& copy) {
    return begins_up(copy) || copy.route[copy.route.size() - 2].layer == side - 2;
  });

  for (const int per_row : {side - 1, side}) {
    for (const int per_layer : {5, 10, 16, 20, 24, 25}) {
      guesses.add_loss(lacks_a_move, "pass two cells that too small a stride would give one number",
                       2, [=](const Copy& copy) {
                         std::bitset<cube_cells> marks;
                         for (const auto [layer, row, column] : copy.route) {
                           marks.set(per_layer * layer + per_row * row + column);
                         }
                         return marks.count() < copy.route.size();
                       });
    }
  }
}

/// Mistakes in the loops over orders and turns. A loop that skips some stackings is guessed with a
/// few shares of them, since it is not known which it skips.
void guess_loops(Guesses& guesses, const Probe& missed) {
  for (const double share : {0.15, 0.5, 0.95}) {
    guesses.add_loss(misses_an_order, "", 15,
                     [=](const Copy& copy) { return copy.is_in_given_order() ? 0 : share; });
    guesses.add_loss(misses_a_turn, "", 10,
                     [=](const Copy& copy) { return copy.has_turns(0) ? 0 : share; });
    // Plates that are turned in place can be spoilt even where they need no turn.
    guesses.add_loss(misses_a_turn, "", 3,
                     [=](const Copy& copy) { return copy.is_symmetric() ? 0 : share; });
    guesses.add_loss(misses_a_stacking, "", 2, [=](const Copy& copy) {
      return copy.is_in_given_order() && copy.has_turns(0) ? 0 : share;
    });
    guesses.add(misses_a_stacking, "", 2 * share, [&](const Probe& probe) {
      if (!probe.has_one_route) return share / 2;
      return probe.copies[0].stacking == missed.copies[0].stacking ? 1 : share;
    });
    guesses.add(lacks_a_move, "", 5 * share, [&](const Probe& probe) {
      if (probe.copies[0].cube == missed.copies[0].cube) return 0.98;
      return probe.has_one_route ? share : share / 2;
    });
  }

  const auto add_lost_turns = [&](const char* need, std::bitset<turn_count> lost) {
    guesses.add_loss(misses_a_turn, need, 5, [=](const Copy& copy) {
      return std::ranges::any_of(copy.stacking, [=](Placement p) { return lost[p.turns]; });
    });
  };
  add_lost_turns("have a plate turned by 90° or 270°", 0b1010);
  for (const int lost : {0b0001, 0b0010, 0b0100, 0b1000}) {
    add_lost_turns("have a plate in the same one of its four turns", lost);
  }
  for (int layer = 0; layer < side; ++layer) {
    guesses.add_loss(misses_a_turn, "have the plate of one certain layer turned", 2,
                     [=](const Copy& copy) { return copy.stacking[layer].turns != 0; });
  }
}

/// Mistakes by which one stacking harms another.
void guess_state(Guesses& guesses) {
  // Marks that are never cleared spare the first search, or the first of each order. That has the
  // plates in their first turn, apart from an end plate that is skipped for its blocked corner.
  for (const int first_turn : {0, 1, 3}) {
    for (const int layers : {side - 1, side}) {
      for (const bool clears_each_order : {false, true}) {
        guesses.add_loss(spoils_later_searches, "", first_turn == 0 ? 6 : 2, [=](const Copy& copy) {
          const bool is_first_turn = copy.has_turns(first_turn, 1, layers) || copy.is_symmetric();
          return is_first_turn && (clears_each_order || copy.is_in_given_order()) ? 0.01 : 0.85;
        });
      }
    }
  }
  // A stacking without a route erases the minimum, unless the program has stopped at 12. The route
  // survives only by coming last, and which stacking is last depends on the program.
  for (const bool stops_at_twelve : {false, true}) {
    guesses.add(erases_minimum, "", 15, [=](const Probe& probe) {
      const Cube& cube = probe.copies[0].cube;
      if (cube == always_solvable || cube == cube_of(all_cells) || probe.answer == no_route) {
        return 0.;
      }
      if (stops_at_twelve && probe.answer == shortest_possible) return 0.;
      return probe.copies[0].is_symmetric() ? 0.5 : 0.85;
    });
  }
}

/// Mistakes that do not depend on the way that a route takes, or on its stacking.
void guess_the_rest(Guesses& guesses, int moves_missed) {
  // The failure was shrunk, so it is likely to be the shortest that the cap cuts off.
  for (int least = shortest_possible + 2; least <= moves_missed; least += 2) {
    guesses.add(caps_length, "", least == moves_missed ? 20 : 2,
                [=](const Probe& probe) { return probe.answer >= least; });
  }
  for (int corner = 1; corner < all_axes_reversed; ++corner) {
    const Cell tested = under_symmetry(entrance_cell, corner);
    for (const Cell also_tested : {tested, exit_cell - tested}) {
      guesses.add_loss(tests_wrong_corner, "", 1, [=](const Copy& copy) {
        return !copy.cube.is_open(tested) || !copy.cube.is_open(also_tested);
      });
    }
  }
  guesses.add(finds_nothing, "", 20, [](const Probe& probe) { return probe.answer != no_route; });
  guesses.add(misreads, "", 10, [](const Probe& probe) {
    if (probe.answer == no_route) return 0.1;
    return probe.puzzle == cube_of(all_cells) ? 0 : probe.has_one_route ? 0.98 : 0.7;
  });
  for (const int swap : layer_swaps) {
    guesses.add(misreads, "take its rows or columns for layers", 3, [=](const Probe& probe) {
      return solve(under_symmetry(probe.puzzle, swap)).answer != probe.answer;
    });
  }
}

}  // namespace

Cause explain_miss(Experiments& experiments, const Route& route, const Stacking& stacking) {
  const std::vector<Probe> probes = probes_like(route, stacking);
  Guesses guesses{probes};
  guess_directions(guesses);
  guess_cells(guesses, route);
  guess_loops(guesses, probes[0]);
  guess_state(guesses);
  guess_the_rest(guesses, moves_of(route));

  std::vector<Puzzle> puzzles(probes.size());
  std::ranges::transform(probes, puzzles.begin(), &Probe::puzzle);
  Cause cause = experiments.choose_among(std::move(guesses.fitting), puzzles);
  cause.wrong_on.push_back(moves_of(route));
  return cause;
}

}  // namespace mazecheck
