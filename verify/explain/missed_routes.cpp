// A missed route. The probes are other routes in other stackings, and each guess says which of them
// a program with one mistake would miss.
#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <set>

#include "props/puzzles/corpus.hpp"
#include "verify/explain/experiments.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

using enum Cause::Kind;

/// In these two, every stacking has a route: all corners are open, and one plate joins them by
/// winding ways. Each route of the first has 14 moves. In the second, 16 stackings have one of 12.
constexpr Cube always_14{
    {corner_cells, corner_cells, 0b11101'10111'10000'10111'11101, corner_cells, corner_cells}};
constexpr Cube seldom_12{{0b10111'11101'00001'11101'10111, 0b10001'00000'00100'00100'10001,
                          0b10001'00100'00100'00000'10001, 0b10001'01100'00000'00000'10001,
                          0b11001'01000'00000'00000'10001}};

/// The cube with more cells open, so that no turn and no flip changes a plate.
Cube symmetric(Cube cube) {
  for (Plate& plate : cube.plates) {
    for (const int way : {1, 2, turn_count}) plate |= laid(plate, way);
  }
  return cube;
}

/// A best route, as a program comes across it in one stacking.
struct Copy {
  Cube cube;
  Route route;
  /// For each layer, which plate lies there and how it is turned.
  Order order;
  Turns turns;
  bool is_always_solvable = cube == always_14 || cube == seldom_12 || cube == cube_of(all_cells);

  /// The same maze, walked backwards.
  [[nodiscard]] Copy reversed() const {
    Copy copy = *this;
    copy.cube = under_symmetry(cube, all_axes_reversed);
    std::ranges::reverse(copy.route);
    for (Cell& cell : copy.route) cell = exit_cell - cell;
    std::ranges::reverse(copy.order);
    std::ranges::reverse(copy.turns);
    for (int& turn : copy.turns) turn = (turn + 2) % turn_count;
    return copy;
  }
  /// The whole cube after a quarter turn, which puts the route on the next diagonal.
  [[nodiscard]] Copy turned_once() const {
    Copy copy = *this;
    copy.cube = turned(cube, Turns{{1, 1, 1, 1, 1}});
    for (Cell& cell : copy.route) cell = quarter_turned(cell);
    for (int& turn : copy.turns) turn = (turn + 1) % turn_count;
    return copy;
  }
  /// Whether the lowest `layers` all have this turn, leaving the bottom one aside.
  [[nodiscard]] bool has_turn(int turn, int layers) const {
    return std::count(turns.begin() + 1, turns.begin() + layers, turn) == layers - 1;
  }
  [[nodiscard]] bool is_symmetric() const { return symmetric(cube) == cube; }
};

/// A puzzle that is made from a cube, so that the cube is its best stacking.
struct Probe {
  Probe(const Cube& cube, const Order& order, const Turns& turns)
      : answer(cube_distance(cube)),
        chance_of_no_other(is_needle(cube)                                       ? 1
                           : cube.open_cells() > 2 * answer && cube != seldom_12 ? 0.1
                                                                                 : 0.5),
        copies{{cube, shortest_route(cube), order, turns}} {
    for (int layer = 0; layer < side; ++layer) {
      puzzle.plates[order[layer]] = turned(cube.plates[layer], -turns[layer]);
    }
    while (copies.size() < turn_count) copies.push_back(copies.back().turned_once());
    for (int n = 0; n < turn_count; ++n) copies.push_back(copies[n].reversed());
  }

  Puzzle puzzle;
  int answer;
  /// A program that loses this route may find another that is as short, the more so among many
  /// cells.
  double chance_of_no_other;
  /// The route on each of the four diagonals, and then each of those backwards.
  std::vector<Copy> copies;
};

/// The symmetries that swap layers with rows, and with columns.
constexpr std::array layer_swaps{16, 40};

std::vector<Probe> probes_like(const Probe& first) {
  const Copy& missed = first.copies[0];
  Random random(1);
  std::vector<Probe> probes;
  std::set seen{first.puzzle};
  const auto add = [&](const Cube& cube, const Order& order = given_order,
                       const Turns& turns = {}) {
    if (cube_distance(cube) != solve(cube).answer) return;
    Probe probe(cube, order, turns);
    if (seen.insert(probe.puzzle).second) probes.push_back(std::move(probe));
  };

  // The missed route and short ones, in many stackings, test the loops.
  for (int count = 0; count < 20; ++count) {
    const Cube cube =
        count % 5 == 0 ? missed.cube : cube_of(best_snake(random, 12, count % 2 == 0 ? 12 : 18));
    const Order order = random_order(random);
    const Turns turns = random_turns(random);
    const int turn = turns[0];
    for (const Order& its_order : {given_order, missed.order, order}) {
      for (const Turns& its_turns : {Turns{}, missed.turns, turns}) add(cube, its_order, its_turns);
    }
    add(cube, given_order, {{turn, turn, turn, turn, turn}});
    add(cube, given_order, {{turn, 0, 0, 0, turns[1]}});
    add(cube, given_order, {{0, 2, 0, 2 * (turn % 2), 0}});

    // These test the rest of the program.
    add(with_other_corners(cube, 60, random), order, turns);
    add(symmetric(cube), order);
    add(under_symmetry(scrambled(cube, random), layer_swaps[count % 2]));
    if (count < 8) add(count < 2 ? always_14 : seldom_12, order, turns);
  }
  add(cube_of(all_cells));

  // Other routes, already stacked, test the search. Some are fresh, and some like the missed one.
  add(missed.reversed().cube);
  for (int count = 0; count < 240; ++count) {
    Route route =
        count % 3 == 0 ? best_snake(random, 12, std::min(first.answer + 8, 28)) : missed.route;
    for (int edits = random.between(1, 4); edits > 0 && count % 3 != 0; --edits) {
      route = rerouted(route, random).value_or(route);
    }
    add(cube_of(route));
  }
  for (const Cube& cube : extreme_cubes()) {
    if (cube_of(shortest_route(cube)) == cube) add(cube);
  }
  return probes;
}

std::string all_must(std::string_view need) { return fmt::format(", all of which must {}", need); }

/// The guesses that fit the first miss.
struct Guesses {
  Probe missed;
  std::vector<Probe> probes;
  std::vector<Guess> fitting{};

  void add(Cause::Kind kind, const std::string& detail, double weight,
           const std::function<double(const Probe&)>& chance_of_error) {
    Guess guess{kind, detail, weight * chance_of_error(missed), {}};
    if (guess.weight == 0) return;
    for (const Probe& probe : probes) guess.chances.push_back(chance_of_error(probe));
    fitting.push_back(std::move(guess));
  }

  /// A program misses a route only if it loses every copy that it comes across. Which those are
  /// depends on its diagonals, and on whether it saves work by never turning the bottom plate, or
  /// by trying just one of each order and its reverse.
  void add_loss(Cause::Kind kind, const std::string& detail, double weight,
                const std::function<double(const Copy&)>& chance_of_loss) {
    const auto add_for = [&](double share, std::bitset<turn_count> diagonals,
                             bool (*is_tried)(const Copy&)) {
      add(kind, detail, weight * share, [&](const Probe& probe) {
        double chance = probe.answer == no_route ? 0 : 1;
        for (int n = 0; n < std::ssize(probe.copies) && chance > 0; ++n) {
          if (!diagonals[n % turn_count] || !is_tried(probe.copies[n])) continue;
          chance = std::min(chance, chance_of_loss(probe.copies[n]));
        }
        return chance * probe.chance_of_no_other;
      });
    };
    const auto all = [](const Copy&) { return true; };
    add_for(0.5, 0b0001, all);
    add_for(0.4, 0b1111, all);
    add_for(0.05, 0b1111, [](const Copy& copy) { return copy.turns[0] == 0; });
    add_for(0.2, 0b0001, [](const Copy& copy) { return copy.order[0] < copy.order[side - 1]; });
    // On another diagonal, a route needs other turns. Its moves are named for the main one.
    if (kind != misses_a_turn && kind != spoils_later_searches) return;
    for (const int diagonal : {0b0010, 0b0100, 0b1000}) add_for(0.1, diagonal, all);
  }

  void add_lost_move(const std::string& need, double weight,
                     const std::function<bool(Cell from, Cell step)>& is_lost) {
    add_loss(lacks_a_move, all_must(need), weight, [&](const Copy& copy) {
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
  for (const auto& [direction, need] : {std::pair(north, "move north, to the previous row"),
                                        {west, "move west, to the previous column"},
                                        {down, "move down a layer"}}) {
    guesses.add_lost_move(need, 20, [lost = direction](Cell, Cell step) { return step == lost; });
  }
  for (const Cell direction : directions) {
    for (const auto& [name, axis] : axes) {
      for (int at = 0; at < side; ++at) {
        // Reversed, the same move starts from this place instead.
        const int opposite = side - 1 - at - direction.*axis;
        // Every route moves forward out of each layer, row and column.
        if (opposite < at || direction.*axis > 0) continue;
        std::string need = fmt::format("move {} from {} {}", name_of(direction), name, at + 1);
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
void guess_cells(Guesses& guesses) {
  const auto place_of = [](Cell cell) {
    return fmt::format("layer {}, row {}, column {}", cell.layer + 1, cell.row + 1,
                       cell.column + 1);
  };
  for (const int copy : {0, turn_count}) {
    const Route& route = guesses.missed.copies[copy].route;
    for (int step = 1; step <= moves_of(route); ++step) {
      // Reversal makes a cell and the opposite one alike, so the earlier of the two is named.
      const Cell from = route[step - 1];
      const Cell to = route[step];
      guesses.add_lost_move(
          fmt::format("pass both {} and the opposite cell", place_of(std::min(to, exit_cell - to))),
          0.5, [=](Cell at, Cell move) { return at + move == to; });
      guesses.add_lost_move(
          fmt::format("move {} from {}, or likewise when reversed", name_of(to - from),
                      place_of(std::min(from, exit_cell - to))),
          0.3, [=](Cell at, Cell move) { return at == from && at + move == to; });
    }
  }

  const auto begins_up = [](const Copy& copy) { return copy.route[1].layer == 1; };
  guesses.add_loss(lacks_a_move, all_must("begin and end with a move up"), 4, begins_up);
  guesses.add_loss(lacks_a_move, all_must("begin or end with a move up"), 4, [=](const Copy& copy) {
    return begins_up(copy) || copy.route[copy.route.size() - 2].layer == side - 2;
  });

  for (const int per_row : {side - 1, side}) {
    for (const int per_layer : {5, 10, 16, 20, 24, 25}) {
      guesses.add_loss(lacks_a_move,
                       all_must("pass two cells that too small a stride would give one number"), 2,
                       [=](const Copy& copy) {
                         std::bitset<cube_cells> marks;
                         for (const auto [layer, row, column] : copy.route) {
                           marks.set(per_layer * layer + per_row * row + column);
                         }
                         return marks.count() < copy.route.size();
                       });
    }
  }
}

/// Any other mistake in the search, the orders or the turns. It strikes again on the same cube,
/// order or turns, and never on an order or turns that are already right. Elsewhere it strikes
/// seldom, often or nearly always.
void guess_parts(Guesses& guesses) {
  const auto meets_again = [&](const Copy& copy, auto... parts) {
    return std::ranges::any_of(guesses.missed.copies, [&](const Copy& missed) {
      return ((std::invoke(parts, copy) == std::invoke(parts, missed)) && ...);
    });
  };
  for (const double share : {0.15, 0.5, 0.95}) {
    guesses.add_loss(lacks_a_move, "", 8, [&](const Copy& copy) {
      return meets_again(copy, &Copy::cube) ? 0.98 : share;
    });
    // A program that halves its orders may lose a route one way round, and find it the other.
    for (const int way : {0, turn_count}) {
      guesses.add_loss(lacks_a_move, "", 2, [&](const Copy& copy) {
        return copy.cube == guesses.missed.copies[way].cube ? 0.98 : share / 2;
      });
    }
    guesses.add_loss(misses_an_order, "", 10, [&](const Copy& copy) {
      if (copy.order == given_order) return 0.;
      return meets_again(copy, &Copy::order) ? 0.95 : share;
    });
    guesses.add_loss(misses_a_turn, "", 8, [&](const Copy& copy) {
      if (copy.turns == Turns{}) return 0.;
      return meets_again(copy, &Copy::cube, &Copy::turns) ? 0.98 : share;
    });
    // State that is cleared only in part looks much like a lost turn, since later turns meet more
    // of it.
    guesses.add_loss(spoils_later_searches, "", share < 0.9 ? 8 : 0, [&](const Copy& copy) {
      if (copy.has_turn(0, side - 1)) return copy.turns == Turns{} ? 0.01 : share / 2;
      return meets_again(copy, &Copy::cube, &Copy::turns) ? 0.98 : share;
    });
    guesses.add_loss(misses_a_stacking, "", 1, [&](const Copy& copy) {
      return meets_again(copy, &Copy::order, &Copy::turns) ? 0.98 : share;
    });
  }
}

/// Common mistakes in ordering and turning the plates.
void guess_loops(Guesses& guesses) {
  // Without a sort, std::next_permutation skips the orders that come before the given one. It
  // compares plates as numbers, or as text, which is as numbers after a half turn.
  for (const int half_turn : {0, 2}) {
    guesses.add_loss(misses_an_order, "", 8, [=](const Copy& copy) {
      Puzzle in_order;
      Puzzle given;
      for (int layer = 0; layer < side; ++layer) {
        in_order.plates[layer] = turned(copy.cube.plates[layer], half_turn - copy.turns[layer]);
        given.plates[copy.order[layer]] = in_order.plates[layer];
      }
      return in_order < given;
    });
  }

  // Plates that are turned in place can be spoilt even where they need no turn.
  guesses.add_loss(misses_a_turn, "", 8, [](const Copy& copy) {
    return copy.is_symmetric() ? 0 : copy.order == given_order && copy.turns == Turns{} ? 0.5 : 0.9;
  });
  for (const bool spares_first_turn : {false, true}) {
    guesses.add_loss(misses_a_turn, all_must("pass the centre of a plate"), 8,
                     [=](const Copy& copy) {
                       return std::ranges::any_of(copy.route, [&](Cell cell) {
                         return cell.row == 2 && cell.column == 2 &&
                                (copy.turns[cell.layer] != 0 || !spares_first_turn);
                       });
                     });
  }
  // A flip that stands in for the turn gives each plate just two sides.
  for (int flip = turn_count; flip < 2 * turn_count; ++flip) {
    guesses.add_loss(misses_a_turn, "", 4, [=](const Copy& copy) {
      for (int layer = 0; layer < side; ++layer) {
        const Plate needed = copy.cube.plates[layer];
        const Plate given = turned(needed, -copy.turns[layer]);
        if (needed != given && needed != laid(given, flip)) return 0.95;
      }
      return 0.;
    });
  }
  // A loop over turns that ends too soon: for every layer, or at once for one.
  for (const int lost : {0b1010, 0b0001, 0b0010, 0b0100, 0b1000, 0b1100, 0b0110}) {
    const char* const turn = lost == 0b1010 ? "by 90° or 270°" : "in a way that it never tries";
    guesses.add_loss(misses_a_turn, all_must(fmt::format("have a plate turned {}", turn)), 12,
                     [=](const Copy& copy) {
                       return std::ranges::any_of(
                           copy.turns, [=](int turns) { return (lost >> turns & 1) != 0; });
                     });
  }
  for (int layer = 0; layer < side; ++layer) {
    guesses.add_loss(misses_a_turn, all_must("have the plate of one certain layer turned"),
                     layer == 0 || layer == side - 1 ? 8 : 2,
                     [=](const Copy& copy) { return copy.turns[layer] != 0; });
  }
}

/// Mistakes by which one stacking harms another.
void guess_state(Guesses& guesses) {
  // Marks that are never cleared spare the first search, or the first of each order. That has the
  // plates in their first turn, apart from an end plate that is skipped for its blocked corner.
  for (const int first_turn : {0, 1, 3}) {
    for (const int layers : {side - 1, side}) {
      for (const bool clears_each_order : {false, true}) {
        guesses.add_loss(spoils_later_searches, "", first_turn == 0 ? 8 : 2, [=](const Copy& copy) {
          if (!clears_each_order && copy.order != given_order) return 0.9;
          return copy.has_turn(first_turn, layers) || copy.is_symmetric() ? 0.01 : 0.9;
        });
      }
    }
  }
  // A stacking without a route erases the minimum, unless the program has stopped at 12. The route
  // survives only by coming last, with the plates in whichever turn the program tries last.
  for (const bool stops_at_twelve : {false, true}) {
    // -1 stands for a last stacking in which the route never lies, such as one with a blocked end.
    for (const int last_turn : {-1, 0, 1, 3}) {
      guesses.add_loss(erases_minimum, "", 8, [=](const Copy& copy) {
        if (copy.is_always_solvable) return 0.;
        if (stops_at_twelve && moves_of(copy.route) == shortest_possible) return 0.;
        const bool is_last = copy.has_turn(last_turn, side - 1);
        return !is_last ? 0.99 : copy.order == Order{{4, 3, 2, 1, 0}} ? 0.1 : 0.7;
      });
    }
  }
}

/// Mistakes that do not depend on the way that a route takes, or on its stacking.
void guess_the_rest(Guesses& guesses) {
  const int moves_missed = guesses.missed.answer;
  // The failure was shrunk, so it is likely to be the shortest that the cap cuts off.
  for (int least = shortest_possible + 2; least <= moves_missed; least += 2) {
    // The routes of 12 moves are those that never go back, so a cap of 12 has a second reading.
    const char* const detail =
        least == shortest_possible + 2
            ? ", such as a search that gives up at 12 moves, or only moves toward the exit"
            : ", such as a limit on depth, too small an infinity or too short a queue";
    // A queue fills up with the cells beside the route too.
    for (const double in_queue : {0., 0.5}) {
      guesses.add(caps_length, detail, least == moves_missed ? 10 : 1, [=](const Probe& probe) {
        return probe.answer >= least ? 1 : probe.puzzle.open_cells() > least ? in_queue : 0;
      });
    }
  }
  for (int corner = 1; corner < all_axes_reversed; ++corner) {
    const Cell tested = under_symmetry(entrance_cell, corner);
    for (const Cell also_tested : {tested, exit_cell - tested}) {
      guesses.add_loss(tests_wrong_corner, "", 1, [=](const Copy& copy) {
        return !copy.cube.is_open(tested) || !copy.cube.is_open(also_tested);
      });
    }
  }
  // Most lone routes pass some plate in one cell. Missing just those is no sign of another cause.
  guesses.add(unknown, "", 0.5, [](const Probe& probe) {
    return probe.answer != no_route && std::ranges::any_of(probe.puzzle.plates, [](Plate plate) {
             return std::has_single_bit(plate);
           });
  });
  guesses.add(finds_nothing, "", 20, [](const Probe& probe) { return probe.answer != no_route; });
  guesses.add(misreads, ", as if it lost the last cell of its input", 3, [](const Probe& probe) {
    return solve(with_cell(probe.puzzle, exit_cell, false)).answer != probe.answer;
  });
  guesses.add(misreads, "", 15, [](const Probe& probe) {
    if (probe.answer == no_route) return 0.1;
    return probe.puzzle == cube_of(all_cells) ? 0 : 0.9;
  });
  for (const int swap : layer_swaps) {
    guesses.add(misreads, ", as if it took rows or columns for layers", 3, [=](const Probe& probe) {
      return solve(under_symmetry(probe.puzzle, swap)).answer != probe.answer;
    });
  }
}

}  // namespace

Cause explain_miss(Experiments& experiments, const Solution& missed, bool also_invents_routes) {
  const Probe first(cube_of(missed.route), order_of(missed.stacking), turns_of(missed.stacking));
  Guesses guesses{first, probes_like(first)};
  guess_directions(guesses);
  guess_cells(guesses);
  guess_parts(guesses);
  guess_loops(guesses);
  guess_state(guesses);
  guess_the_rest(guesses);
  for (Guess& guess : guesses.fitting) {
    // Few mistakes both lose routes and invent them.
    const bool can_do_both = guess.kind == misreads || guess.kind == tests_wrong_corner ||
                             (guess.kind == misses_a_turn && guess.detail.empty());
    if (also_invents_routes && !can_do_both) guess.weight /= 10;
  }
  std::vector<Puzzle> puzzles(guesses.probes.size());
  std::ranges::transform(guesses.probes, puzzles.begin(), &Probe::puzzle);
  Cause cause = experiments.choose_among(std::move(guesses.fitting), puzzles, Error::loses_routes);
  if (cause.kind == unknown && also_invents_routes && experiments.runs_left() == 0) {
    // The runs were too few to tell which of those mistakes it is.
    std::tie(cause.kind, cause.detail) = std::pair(misreads, ", and invents others");
  }
  // Unless the lost turn is known, marks that are only partly cleared look just the same.
  if (cause.kind == misses_a_turn && cause.detail.empty()) cause.kind = misses_a_stacking;
  // The first miss counts too.
  ++cause.runs;
  ++cause.wrong_runs;
  cause.shortest_missed = std::min(cause.shortest_missed, first.answer);
  return cause;
}

}  // namespace mazecheck
