#include "verify/explain/experiments.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace mazecheck {
namespace {

// A suspect that takes a second or more gets the fewest runs, and a quicker one as many as fit into
// the same time.
constexpr double fewest_runs = 14;
constexpr double most_runs = 400;

// Shares of the whole weight. A cause is tested until it is certain, and named if it is likely.
constexpr double likely = 0.9;
constexpr double certain = 0.99;
constexpr int most_spot_checks = 10;
constexpr int most_probes = 40;
// Right answers alone prove nothing: a cause must have predicted wrong ones.
constexpr int least_errors = 2;

double total_weight(const std::vector<Guess>& guesses) {
  double total = 0;
  for (const Guess& guess : guesses) total += guess.weight;
  return total;
}

using enum Cause::Kind;

/// How finely causes are told apart. Missed orders, missed turns and leftover state are one area.
enum class Level : std::uint8_t { detail, kind, area };

/// Makes one guess of those that are the same at this level. The weights then add up to 1, and the
/// largest comes first.
std::vector<Guess> merged(const std::vector<Guess>& guesses, Level level) {
  const double total = total_weight(guesses);
  std::map<std::pair<Cause::Kind, std::string>, Guess> groups;
  for (const Guess& guess : guesses) {
    const bool is_in_loops = guess.kind == misses_an_order || guess.kind == misses_a_turn ||
                             guess.kind == spoils_later_searches;
    const Cause::Kind kind = level == Level::area && is_in_loops ? misses_a_stacking : guess.kind;
    const std::string detail = level == Level::detail ? guess.detail : "";
    Guess& group =
        groups.try_emplace({kind, detail}, Guess{kind, detail, 0, guess.chances}).first->second;
    const double share = guess.weight / total;
    group.weight += share;
    for (std::size_t probe = 0; probe < guess.chances.size(); ++probe) {
      group.chances[probe] += (guess.chances[probe] - group.chances[probe]) * share / group.weight;
    }
  }
  std::vector<Guess> all;
  all.reserve(groups.size());
  for (auto& [words, group] : groups) all.push_back(std::move(group));
  std::iter_swap(all.begin(), std::ranges::max_element(all, {}, &Guess::weight));
  return all;
}

double entropy(double chance) {
  if (chance <= 0 || chance >= 1) return 0;
  return -chance * std::log2(chance) - (1 - chance) * std::log2(1 - chance);
}

/// How many bits the outcome of a probe tells about the cause.
double information(const std::vector<Guess>& causes, int probe) {
  double chance = 0;
  double noise = 0;
  for (const Guess& cause : causes) {
    chance += cause.weight * cause.chances[probe];
    noise += cause.weight * entropy(cause.chances[probe]);
  }
  return entropy(chance) - noise;
}

}  // namespace

Experiments::Experiments(const Callee& suspect, const ExplainOptions& options, double seconds)
    : suspect_(suspect),
      options_(options),
      most_runs_(static_cast<int>(fewest_runs / std::clamp(seconds, fewest_runs / most_runs, 1.))) {
}

// No clock is read, since a busy machine would then change the cause. Only the suspect's own time
// counts, and not until it has had the fewest runs that can show a cause.
bool Experiments::is_out_of_time() const {
  const bool is_owed_runs = runs_ < fewest_runs && !has_timed_out_ && options_.seconds > 0;
  return (seconds_ >= options_.seconds && !is_owed_runs) || options_.interrupted();
}

Reply Experiments::run(const Puzzle& puzzle) {
  if (runs_left() == 0) return {.verdict = Verdict::inconclusive};
  ++runs_;
  Reply reply = suspect_.ask({puzzle}, options_.interrupted);
  seconds_ += reply.seconds;
  has_timed_out_ |= reply.verdict == Verdict::timeout;
  return reply;
}

Cause Experiments::choose_among(std::vector<Guess> guesses, const std::vector<Puzzle>& probes,
                                Error error) {
  // The mistake may be none of those guessed. So they compete with programs that are wrong at
  // random: seldom, half the time, and nearly always.
  const double weight = total_weight(guesses) / 20;
  for (const double chance : {0.1, 0.5, 0.9}) {
    Guess& guess = guesses.emplace_back(Guess{unknown, "", weight, {}});
    for (const Puzzle& probe : probes) {
      const bool has_nothing_to_lose =
          error == Error::loses_routes && solve(probe).answer == no_route;
      guess.chances.push_back(has_nothing_to_lose ? 0.02 : chance);
    }
  }
  // If no rule is seen to be broken, most of the runs are kept for the experiments that follow.
  const int patience = error == Error::invents_routes ? runs_left() / 3 : most_probes / 2;
  Cause found;
  Random random(1);
  int spot_checks = 0;
  std::vector<int> unused(probes.size());
  std::iota(unused.begin(), unused.end(), 0);
  while (found.runs < (found.wrong_runs == 0 ? patience : most_probes) && !unused.empty()) {
    const std::vector<Guess> kinds = merged(guesses, Level::kind);
    const std::vector<Guess> causes = merged(guesses, Level::detail);
    const bool has_leader = causes[0].weight >= certain;

    // A mistake that nobody guessed can mimic the leader on the probes that tell the guesses apart.
    // So the leader must also predict some that are drawn at random.
    if (has_leader && (causes[0].kind == unknown || ++spot_checks > most_spot_checks)) break;
    const auto worth = [&](int probe) {
      // Until it has been seen to err, a probe is worth more the likelier it is to do so.
      const double errs =
          found.wrong_runs < least_errors ? kinds[0].weight * kinds[0].chances[probe] : 0;
      return information(kinds, probe) + information(causes, probe) + errs;
    };
    const int best = has_leader ? random.pick(unused) : std::ranges::max(unused, {}, worth);
    std::erase(unused, best);
    const std::optional<int> given = answer(probes[best]);
    if (!given) break;
    const int expected = solve(probes[best]).answer;
    const bool is_wrong = *given != expected;
    if (error == Error::loses_routes && is_a_count(*given) && *given < expected) {
      // Too small an answer does not show whether it found the route. Longer routes would fare the
      // same.
      std::erase_if(unused, [&](int probe) { return solve(probes[probe]).answer > *given; });
      continue;
    }
    ++found.runs;
    found.wrong_runs += is_wrong ? 1 : 0;
    const bool is_lone_route = probes[best].open_cells() == expected + 1;
    if (is_wrong && is_lone_route) {
      found.shortest_missed = std::min(found.shortest_missed, expected);
    }
    for (Guess& guess : guesses) {
      guess.weight *= is_wrong ? guess.chances[best] : 1 - guess.chances[best];
    }
    std::erase_if(guesses, [](const Guess& guess) { return guess.weight <= 0; });
  }

  if (found.wrong_runs < least_errors) return found;
  for (const Level level : {Level::detail, Level::kind, Level::area}) {
    const Guess likeliest = merged(guesses, level)[0];
    if (likeliest.weight < likely) continue;
    std::tie(found.kind, found.detail) = std::tie(likeliest.kind, likeliest.detail);
    break;
  }
  return found;
}

}  // namespace mazecheck
