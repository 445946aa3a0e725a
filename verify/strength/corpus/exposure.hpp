// Whether a puzzle exposes a mutant, and the search for one that does.
#pragma once

#include "verify/mutants/mutants.hpp"

namespace mazecheck {

/// A puzzle, with what it takes to judge many mutants on it quickly.
struct Candidate {
  explicit Candidate(const Puzzle& puzzle);

  /// Runs the mutant on the best stackings alone, where that is enough. It is nearly always right.
  [[nodiscard]] bool seems_to_expose(const Mutant& mutant) const;
  [[nodiscard]] bool exposes(const Mutant& mutant) const;

  Puzzle puzzle;
  int answer;
  /// Empty if there are none, or too many for a slip inside one cube to show.
  std::vector<Stacking> best;
};

/// Anneals a cube on how many of its best route's symmetric copies the mutant still gets right.
std::optional<Puzzle> anneal_against(const Mutant& mutant, std::uint64_t seed, int steps);

}  // namespace mazecheck
