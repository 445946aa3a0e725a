#include "verify/explain/missed_route.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/generators/needles.hpp"
#include "props/puzzles/corpus.hpp"

namespace mazecheck {
namespace {

using Move = std::function<bool(Cell from, Cell step)>;

struct Guess {
  /// Completes "routes that …". Guesses with the same words are one explanation.
  std::string need;
  /// How likely it is beforehand.
  double weight;
  std::function<bool(const Route&)> misses;
};

/// A program meets a route once forward and once reversed, and on four diagonals in four turns too.
/// It only misses the route if every one of those copies has the move that it lacks.
bool always_needs(const Route& route, const Move& move, int diagonals) {
  for (int copy = 0; copy < 2 * diagonals; ++copy) {
    const auto cell_at = [&](int step) {
      Cell cell = copy % 2 == 0 ? route[step] : route[moves_of(route) - step];
      if (copy % 2 == 1) cell = exit_cell - cell;
      for (int turn = 0; turn < copy / 2; ++turn) {
        cell = {cell.layer, cell.column, side - 1 - cell.row};
      }
      return cell;
    };
    bool has_it = false;
    for (int step = 0; step < moves_of(route); ++step) {
      has_it |= move(cell_at(step), cell_at(step + 1) - cell_at(step));
    }
    if (!has_it) return false;
  }
  return true;
}

std::string place_of(Cell cell) {
  return fmt::format("layer {}, row {}, column {}", cell.layer + 1, cell.row + 1, cell.column + 1);
}

std::vector<Guess> guesses_about(const Route& missed) {
  std::vector<Guess> guesses{{"", 20, [](const Route&) { return true; }}};
  const auto add = [&](const std::string& need, double weight, const Move& move) {
    for (const int diagonals : {1, turn_count}) {
      guesses.push_back(
          {need, weight, [=](const Route& route) { return always_needs(route, move, diagonals); }});
    }
  };
  add("move down, north or west", 20, [](Cell, Cell step) { return step.index() < 0; });
  add("move north or west", 10, [](Cell, Cell step) { return step == north || step == west; });
  add("move back into the first layer, row or column", 10,
      [](Cell from, Cell step) { return step.index() < 0 && !is_inside(from + step + step); });
  const std::array axes{std::pair("layer", &Cell::layer), std::pair("row", &Cell::row),
                        std::pair("column", &Cell::column)};
  for (const Cell direction : directions) {
    const std::string moving = fmt::format("move {}", name_of(direction));
    add(direction == north  ? "move north, to the previous row"
        : direction == west ? "move west, to the previous column"
        : direction == down ? "move down a layer"
                            : moving,
        20, [=](Cell, Cell step) { return step == direction; });
    for (const auto& [name, axis] : axes) {
      for (int at = 0; at < side; ++at) {
        // Reversed, the same move starts from this place instead.
        const int opposite = side - 1 - at - direction.*axis;
        if (opposite < at) continue;
        add(fmt::format("{} from {} {}{}", moving, name, at + 1,
                        opposite == at ? "" : fmt::format(" and from {} {}", name, opposite + 1)),
            direction.*axis != 0 ? 8 : 2, [=, axis = axis](Cell from, Cell step) {
              return step == direction && from.*axis == at;
            });
      }
    }
  }
  for (int step = 1; step <= moves_of(missed); ++step) {
    // Reversal makes a cell and the opposite one alike, so the earlier of the two is named.
    const Cell from = missed[step - 1];
    const Cell to = missed[step];
    const Cell first = std::min(to, exit_cell - to);
    add(fmt::format("pass both {} and the opposite cell", place_of(first)), 0.5,
        [=](Cell at, Cell move) { return at + move == first; });
    const Cell start = std::min(from, exit_cell - to);
    add(fmt::format("move {} from {}, and likewise when reversed", name_of(to - from),
                    place_of(start)),
        0.25, [=](Cell at, Cell move) { return at == start && move == to - from; });
  }
  for (int least = shortest_possible + 2; least <= moves_of(missed); least += 2) {
    guesses.push_back({"length", least == moves_of(missed) ? 20.0 : 2.0,
                       [least](const Route& route) { return moves_of(route) >= least; }});
  }
  std::erase_if(guesses, [&](const Guess& guess) { return !guess.misses(missed); });
  return guesses;
}

/// Routes that only their own stacking and its reverse have: fresh ones, and kin of the missed one.
std::vector<Route> probes_for(const Route& missed) {
  std::vector<Route> probes;
  Dice dice(1);
  for (int count = 0; count < 500; ++count) {
    Route route =
        count % 3 == 0 ? best_snake(dice, 12, std::min(moves_of(missed) + 8, 28)) : missed;
    for (int edits = dice.between(1, 4); edits > 0 && count % 3 != 0; --edits) {
      route = rerouted(route, dice).value_or(route);
    }
    if (route != missed && is_best_route(route) && is_needle(cube_of(route))) {
      probes.push_back(route);
    }
  }
  for (const Cube& cube : extreme_cubes()) {
    const Route route = shortest_route(cube);
    if (cube_of(route) == cube && moves_of(route) <= moves_of(missed) + 4) probes.push_back(route);
  }
  return probes;
}

/// The guesses that no probe has ruled out yet.
struct Guesses {
  std::vector<Guess> left;

  [[nodiscard]] double share(const std::function<bool(const Guess&)>& counts) const {
    double part = 0;
    double whole = 0;
    for (const Guess& guess : left) {
      part += counts(guess) ? guess.weight : 0;
      whole += guess.weight;
    }
    return part / whole;
  }
  [[nodiscard]] double share_of(const std::string& need) const {
    return share([&](const Guess& guess) { return guess.need == need; });
  }
  [[nodiscard]] const Guess& leader() const {
    return *std::ranges::max_element(left, {},
                                     [&](const Guess& guess) { return share_of(guess.need); });
  }
};

/// The probe with the least cost.
std::vector<Route>::iterator cheapest(std::vector<Route>& probes,
                                      const std::function<double(const Route&)>& cost) {
  std::vector<double> costs(probes.size());
  std::ranges::transform(probes, costs.begin(), cost);
  return probes.begin() + (std::ranges::min_element(costs) - costs.begin());
}

}  // namespace

std::string what_the_route_needs(Experiments& experiments, const Route& missed) {
  Guesses guesses{guesses_about(missed)};
  std::vector<Route> probes = probes_for(missed);
  std::vector<int> lengths_missed{moves_of(missed)};
  std::vector<int> lengths_found;
  // Long routes share much by chance. So a guess must also foretell a miss on the shortest that it
  // applies to.
  std::optional<std::string> challenged;
  const auto leads_by = [&](double share) {
    const std::string& need = guesses.leader().need;
    return guesses.share_of(need) >= share && lengths_found.size() >= (need.empty() ? 0 : 2);
  };
  const auto is_settled = [&](double share) {
    return !guesses.left.empty() && leads_by(share) && challenged == guesses.leader().need &&
           lengths_missed.size() >= 3;
  };

  while (!guesses.left.empty() && !probes.empty() && experiments.can_go_on() && !is_settled(0.97)) {
    const Guess leader = guesses.leader();
    const bool is_challenge =
        leads_by(0.6) && (challenged != leader.need || lengths_missed.size() < 3);
    const auto probe = cheapest(probes, [&](const Route& route) -> double {
      if (is_challenge) return leader.misses(route) ? moves_of(route) : cube_cells;
      // Otherwise the best probe splits the guesses in half.
      return std::abs(guesses.share([&](const Guess& guess) { return guess.misses(route); }) -
                      0.45);
    });
    const std::optional<int> answer = experiments.answer(cube_of(*probe));
    if (!answer) break;
    if (rank_of(*answer) < moves_of(*probe)) return "";
    const bool is_missed = *answer != moves_of(*probe);
    if (is_challenge && is_missed) challenged = leader.need;
    (is_missed ? lengths_missed : lengths_found).push_back(moves_of(*probe));
    std::erase_if(guesses.left,
                  [&](const Guess& guess) { return guess.misses(*probe) != is_missed; });
    probes.erase(probe);
  }

  const std::string lead = "Even with the plates already stacked, it missed";
  if (!is_settled(0.8)) {
    return fmt::format(
        "{} {} of {} routes: its search of one cube fails, or a test skips the cube. "
        "No one direction, cell or length was found to explain which.",
        lead, lengths_missed.size(), lengths_missed.size() + lengths_found.size());
  }
  const std::string need = guesses.leader().need;
  if (need.empty()) {
    return fmt::format(
        "{} all {} routes tried, straight ones too: look at how it reads the plates, and at what "
        "every search needs.",
        lead, lengths_missed.size());
  }
  if (need == "length") {
    return fmt::format(
        "{} all {} routes of {} moves or more, and found all {} of up to {}: its search has a cap "
        "on length.",
        lead, lengths_missed.size(), std::ranges::min(lengths_missed), lengths_found.size(),
        std::ranges::max(lengths_found));
  }
  return fmt::format("{} all {} routes that must {}, and found the other {}.", lead,
                     lengths_missed.size(), need, lengths_found.size());
}

}  // namespace mazecheck
