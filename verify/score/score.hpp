// Measures the harness by the mutants that it catches.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <optional>

#include "verify/mutants/mutants.hpp"

namespace mazecheck {

/// Every strategy has the same budget.
inline constexpr std::int64_t score_cases = 500;

/// `verify` as it is, its generated cases alone, and two densities of uniform random puzzles. Some
/// families vary corpus puzzles, so the second does not show what is caught without the corpus.
inline constexpr std::array strategy_names{"verify", "families", "uniform_50", "uniform_30"};

struct Catches {
  int caught = 0;
  /// Cases to the first failure, over the seeds that caught it.
  std::optional<std::int64_t> median_cases{};
  std::optional<std::int64_t> worst_cases{};
};

struct Score {
  const Mutant* mutant;
  /// One for each strategy. A right mutant is only given to the first.
  std::vector<Catches> catches{};
  std::optional<std::int64_t> median_shrunk_cells{};
};

struct Scores {
  int seeds;
  std::vector<Score> rows{};

  /// Whether `verify` caught every wrong mutant with every seed, and accused no right one.
  [[nodiscard]] bool passed() const;
};

/// Uses the seeds 1 to `seeds`.
Score score(const Mutant& mutant, int seeds, const Cancelled& interrupted);

/// Scores every mutant, or those finished when `interrupted`. `on_progress` is told how many.
Scores score_all(int seeds, int jobs, const Cancelled& interrupted,
                 const std::function<void(std::int64_t)>& on_progress);

std::string to_text(const Scores& scores);
std::string to_json(const Scores& scores);

}  // namespace mazecheck
