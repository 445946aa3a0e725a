#include "verify/explain/missed_route.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "verify/explain/route_guesses.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

/// Routes that only their own stacking and its reverse have: fresh ones, and kin of the missed one.
std::vector<Route> probes_for(const Route& missed) {
  std::vector<Route> probes;
  Random random(1);
  for (int count = 0; count < 500; ++count) {
    Route route =
        count % 3 == 0 ? best_snake(random, 12, std::min(moves_of(missed) + 8, 28)) : missed;
    for (int edits = random.between(1, 4); edits > 0 && count % 3 != 0; --edits) {
      route = rerouted(route, random).value_or(route);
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
    return guesses.share_of(guesses.leader().need) >= share && lengths_found.size() >= 2;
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
  if (lengths_found.empty() && lengths_missed.size() >= 3 &&
      std::ranges::min(lengths_missed) == shortest_possible) {
    return fmt::format(
        "{} all {} routes tried, straight ones too: look at how it reads the plates, and at what "
        "every search needs.",
        lead, lengths_missed.size());
  }
  if (!is_settled(0.8)) {
    return fmt::format(
        "{} {} of {} routes: its search of one cube fails, or a test skips the cube. "
        "No one direction, cell or length was found to explain which.",
        lead, lengths_missed.size(), lengths_missed.size() + lengths_found.size());
  }
  const std::string need = guesses.leader().need;
  if (need == "length") {
    return fmt::format(
        "{} all {} routes of {} moves or more, and found all {} of up to {}: that looks like a "
        "cap on length.",
        lead, lengths_missed.size(), std::ranges::min(lengths_missed), lengths_found.size(),
        std::ranges::max(lengths_found));
  }
  return fmt::format("{} all {} routes that must {}, and found the other {}.", lead,
                     lengths_missed.size(), need, lengths_found.size());
}

}  // namespace mazecheck
