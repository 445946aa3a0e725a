// ./dev corpus. Prints corpus/mutants.txt anew: the puzzles that it has, and then new ones for the
// mutants of the product that those do not expose.
#include <fmt/format.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>
#include <numeric>
#include <thread>
#include <utility>

#include "base/parallel.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"
#include "verify/corpus/exposure.hpp"
#include "verify/families/families.hpp"

namespace mazecheck {
namespace {

constexpr int drawn_puzzles = 700;
constexpr int extra_puzzles = 40;
constexpr int annealing_steps = 12'000;
constexpr int most_sparse_cells = cube_cells / 2;

// A mutant that must be run in full is tried on this many candidates, or until enough expose it.
constexpr std::size_t most_full_runs = 360;
constexpr int enough_exposures = 10;

using Indices = std::vector<std::size_t>;

void on_all_cores(const Indices& indices, const std::function<void(std::size_t)>& work) {
  const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  in_parallel(indices.size(), cores, [&](std::size_t place) { work(indices[place]); });
}

const Mutant& mutant_at(std::size_t index) { return mutant_product()[index]; }

/// Full plates round an empty one take a mutant half a second, and expose none.
bool is_too_slow(const Puzzle& puzzle) {
  return puzzle.open_cells() >= 80 && std::ranges::count(puzzle.plates, 0U) > 0;
}

/// Candidate puzzles, and which of them expose each mutant of the product.
class Pool {
 public:
  void add(const Puzzle& puzzle) {
    if (!is_too_slow(puzzle)) candidates_.emplace_back(puzzle);
  }

  /// Tries the mutants on the candidates from number `first` on.
  void try_on(const Indices& mutants, std::size_t first) {
    on_all_cores(mutants, [&](std::size_t index) {
      const Mutant& mutant = mutant_at(index);
      Indices& exposing = exposed_by_[index];
      for (std::size_t at = first; at < candidates_.size(); ++at) {
        if (!errs_within_one_cube(mutant) &&
            (at >= first + most_full_runs || exposing.size() == enough_exposures)) {
          break;
        }
        // The first is checked in full, since it is the proof that the mutant is wrong.
        if (exposing.empty() ? candidates_[at].exposes(mutant)
                             : candidates_[at].seems_to_expose(mutant)) {
          exposing.push_back(at);
        }
      }
    });
  }

  /// Anneals against each mutant that nothing exposes yet. One find often serves many.
  void search(const Indices& mutants, std::uint64_t seed) {
    const std::size_t batch_size = 24;
    for (auto next = mutants.begin(); next != mutants.end();) {
      Indices batch;
      for (; next != mutants.end() && batch.size() < batch_size; ++next) {
        if (!is_exposed(*next)) batch.push_back(*next);
      }
      std::vector<std::optional<Puzzle>> found(mutant_product().size());
      on_all_cores(batch, [&](std::size_t index) {
        found[index] = anneal_against(mutant_at(index), seed + index, annealing_steps);
      });
      const std::size_t first = candidates_.size();
      for (const std::optional<Puzzle>& puzzle : found) {
        if (puzzle) add(*puzzle);
      }
      try_on(mutants, first);
    }
  }

  [[nodiscard]] bool is_exposed(std::size_t mutant) const { return !exposed_by_[mutant].empty(); }
  [[nodiscard]] const Candidate& at(std::size_t index) const { return candidates_[index]; }

  /// The candidate that seems to expose the most of these, if any exposes one.
  [[nodiscard]] std::optional<std::size_t> best_for(const Indices& mutants, int most_cells) const {
    std::vector<int> gains(candidates_.size());
    for (const std::size_t mutant : mutants) {
      // There are hundreds of these, and they must not outweigh all other mistakes.
      const int weight = mutant_at(mutant).kind == Mistake::Kind::at_one_place ? 1 : 12;
      for (const std::size_t index : exposed_by_[mutant]) {
        if (candidates_[index].puzzle.open_cells() <= most_cells) gains[index] += weight;
      }
    }
    const auto best = std::ranges::max_element(gains);
    return *best == 0 ? std::nullopt : std::optional<std::size_t>(best - gains.begin());
  }

  void forget(std::size_t candidate, const Indices& mutants) {
    for (const std::size_t mutant : mutants) std::erase(exposed_by_[mutant], candidate);
  }

 private:
  std::vector<Candidate> candidates_;
  std::vector<Indices> exposed_by_ = std::vector<Indices>(mutant_product().size());
};

/// Takes out of `left` the mutants that the candidate exposes, and returns them.
Indices take_exposed(const Candidate& candidate, Indices& left) {
  std::vector<char> is_exposed(mutant_product().size());
  on_all_cores(left, [&](std::size_t index) {
    is_exposed[index] = candidate.exposes(mutant_at(index)) ? 1 : 0;
  });
  Indices exposed;
  const auto is_taken = [&](std::size_t index) { return is_exposed[index] != 0; };
  std::ranges::copy_if(left, std::back_inserter(exposed), is_taken);
  std::erase_if(left, is_taken);
  return exposed;
}

struct Pick {
  Candidate candidate;
  Indices exposed;
};

/// Greedy set cover. The first picks are sparse, since even a slow program must finish those.
std::vector<Pick> cover(Pool pool, Indices left, std::vector<Pick> picks) {
  std::erase_if(left, [&](std::size_t mutant) { return !pool.is_exposed(mutant); });
  while (const auto best =
             pool.best_for(left, picks.size() < first_puzzles ? most_sparse_cells : cube_cells)) {
    Indices exposed = take_exposed(pool.at(*best), left);
    pool.forget(*best, left);
    if (!exposed.empty()) picks.push_back({pool.at(*best), std::move(exposed)});
  }
  return picks;
}

void print(const std::vector<Pick>& picks, const Indices& all) {
  fmt::print(
      R"(# Written by ./dev corpus. Each puzzle exposes as many as it can of the mutants that those
# before it do not. It has a line "## NAME ANSWER Exposes COUNT …", and then a line of five plates.
)");
  Indices unexposed = all;
  for (int number = 0; const auto& [candidate, exposed] : picks) {
    fmt::print("\n## mutants-{} {} Exposes {} more of the mutants, such as {}.\n", ++number,
               candidate.answer, exposed.size(), mutant_at(exposed.front()).name);
    const std::string digits = to_digits(candidate.puzzle);
    for (std::size_t at = 0; at < digits.size(); at += plate_cells) {
      fmt::print("{}{}", digits.substr(at, plate_cells),
                 at + plate_cells < cube_cells ? ' ' : '\n');
    }
    std::erase_if(unexposed, [&exposed = exposed](std::size_t mutant) {
      return std::ranges::count(exposed, mutant) > 0;
    });
  }
  fmt::print(
      "\n# No puzzle was found for these {} of the {} mutants. Many are right, since the way\n"
      "# they are organised masks the mistake, but that has not been proved.\n",
      unexposed.size(), all.size());
  std::string mistake;
  for (const std::size_t index : unexposed) {
    const std::string& name = mutant_at(index).name;
    const std::size_t at = name.find('@');
    if (std::exchange(mistake, name.substr(0, at)) != mistake) fmt::print("\n# {}", mistake);
    fmt::print(" {}", name.substr(at));
  }
  fmt::print("\n");
}

void run() {
  Indices all(mutant_product().size());
  std::iota(all.begin(), all.end(), 0);

  Indices left = all;
  std::vector<Pick> picks;
  for (const CorpusEntry& entry : mutant_puzzles()) {
    const Candidate candidate(entry.puzzle);
    Indices exposed = take_exposed(candidate, left);
    if (!exposed.empty()) picks.push_back({candidate, std::move(exposed)});
  }

  Pool pool;
  for (const CorpusEntry& entry : named_puzzles()) pool.add(entry.puzzle);
  Random random(1);
  for (const Cube& cube : extreme_cubes()) {
    if (cube.open_cells() >= 80) pool.add(scrambled(cube, random));
  }
  // Some mutants need these families, and annealing finds nothing like them. So more are drawn.
  for (const char* name : {"dense", "crossings", "lookalikes"}) {
    for (int index = 0; index < extra_puzzles; ++index) {
      pool.add(generate(named(families(), name, "family"), 3, index).puzzle);
    }
  }
  for (int index = 0; index < drawn_puzzles; ++index) {
    const Family& family = family_in_turn(index);
    // `variants` draws on the last result, so the next would depend on it.
    if (family.name != "variants") pool.add(generate(family, 1, index).puzzle);
  }
  fmt::print(stderr, "trying {} mutants on drawn puzzles\n", left.size());
  pool.try_on(left, 0);
  fmt::print(stderr, "searching for puzzles that expose the rest\n");
  pool.search(left, picks.size() * all.size());  // After a run that finds some, the seeds are new.
  print(cover(pool, left, picks), all);
}

}  // namespace
}  // namespace mazecheck

int main() try {
  mazecheck::run();
  return 0;
} catch (const std::exception& error) {
  (void)std::fputs(error.what(), stderr);
  return 3;
}
