#include "verify/explain/experiments.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace mazecheck {
namespace {

// A suspect that takes a second or more gets the fewest runs, and a quicker one as many as fit into
// the same time.
constexpr double fewest_runs = 14;
constexpr double most_runs = 400;

// A cause is named at the first of these shares of the weight, and tested until it has the second.
constexpr double likely = 0.9;
constexpr double certain = 0.9995;
constexpr int most_probes = 40;

/// Makes one guess of those with the same words. The weights then add up to 1, largest first.
std::vector<Guess> merged(const std::vector<Guess>& guesses) {
  double total = 0;
  for (const Guess& guess : guesses) total += guess.weight;
  std::vector<Guess> causes;
  for (const Guess& guess : guesses) {
    const auto cause = std::ranges::find_if(causes, [&](const Guess& other) {
      return other.kind == guess.kind && other.detail == guess.detail;
    });
    const double share = guess.weight / total;
    if (cause == causes.end()) {
      causes.push_back({guess.kind, guess.detail, share, guess.chances});
      continue;
    }
    cause->weight += share;
    for (std::size_t probe = 0; probe < guess.chances.size(); ++probe) {
      cause->chances[probe] = std::lerp(cause->chances[probe], guess.chances[probe],  //
                                        share / cause->weight);
    }
  }
  std::ranges::stable_sort(causes, std::greater(), &Guess::weight);
  return causes;
}

double entropy(double chance) {
  if (chance <= 0 || chance >= 1) return 0;
  return -chance * std::log2(chance) - (1 - chance) * std::log2(1 - chance);
}

/// How many bits the outcome of a probe tells about the cause.
double information(const std::vector<Guess>& causes, std::size_t probe) {
  double chance = 0;
  double noise = 0;
  for (const Guess& cause : causes) {
    chance += cause.weight * cause.chances[probe];
    noise += cause.weight * entropy(cause.chances[probe]);
  }
  return entropy(chance) - noise;
}

/// The mistake may be none of those guessed. So they compete with programs that are wrong at
/// random: seldom, half the time, and nearly always.
void add_unknown_mistakes(std::vector<Guess>& guesses, std::size_t probes) {
  double total = 0;
  for (const Guess& guess : guesses) total += guess.weight;
  for (const double chance : {0.1, 0.5, 0.9}) {
    guesses.push_back({Cause::Kind::unknown, "", total / 10, std::vector(probes, chance)});
  }
}

}  // namespace

Experiments::Experiments(const Suspect& suspect, const VerifyOptions& options, double seconds)
    : suspect_(suspect),
      options_(options),
      most_runs_(static_cast<int>(fewest_runs / std::clamp(seconds, fewest_runs / most_runs, 1.))) {
}

bool Experiments::is_out_of_time() const {
  return stopwatch_.seconds() >= options_.explain_seconds ||
         (options_.interrupted && options_.interrupted());
}

Outcome Experiments::run(const Puzzle& puzzle) {
  if (!can_go_on()) return {.verdict = Verdict::inconclusive};
  ++runs_;
  if (options_.on_progress) options_.on_progress("looking for the cause", runs_);
  return suspect_.run(puzzle, [this] { return is_out_of_time(); });
}

std::optional<int> Experiments::answer(const Puzzle& puzzle) {
  const Outcome outcome = run(puzzle);
  return outcome.verdict == Verdict::pass ? std::optional(outcome.answer) : std::nullopt;
}

std::optional<bool> Experiments::is_right(const Puzzle& puzzle) {
  const std::optional<int> given = answer(puzzle);
  return given ? std::optional(*given == solve(puzzle).answer) : std::nullopt;
}

Cause Experiments::choose_among(std::vector<Guess> guesses, const std::vector<Puzzle>& probes) {
  if (guesses.empty()) return {};
  add_unknown_mistakes(guesses, probes.size());
  std::vector<Guess> causes = merged(guesses);
  std::vector<bool> is_used(probes.size());
  Cause found;
  for (int count = 0; count < most_probes && can_go_on(); ++count) {
    // Ruling out every guess needs less proof than naming one.
    if (causes[0].weight >= (causes[0].kind == Cause::Kind::unknown ? likely : certain)) break;
    std::vector<double> bits(probes.size());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      bits[probe] = is_used[probe] ? 0 : information(causes, probe);
    }
    const auto best = std::ranges::max_element(bits) - bits.begin();
    if (bits[best] <= 0) break;
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      if (probes[probe] == probes[best]) is_used[probe] = true;
    }
    const std::optional<bool> right = is_right(probes[best]);
    if (!right) continue;
    (*right ? found.right_on : found.wrong_on).push_back(solve(probes[best]).answer);
    for (Guess& guess : guesses) {
      guess.weight *= *right ? 1 - guess.chances[best] : guess.chances[best];
    }
    std::erase_if(guesses, [](const Guess& guess) { return guess.weight <= 0; });
    causes = merged(guesses);
  }

  std::map<Cause::Kind, double> kinds;
  for (const Guess& cause : causes) kinds[cause.kind] += cause.weight;
  if (kinds[causes[0].kind] < likely) return {};
  found.kind = causes[0].kind;
  if (causes[0].weight >= likely) found.detail = causes[0].detail;
  return found;
}

}  // namespace mazecheck
