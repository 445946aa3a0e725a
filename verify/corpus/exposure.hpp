// Whether a puzzle exposes a mutant, and the search for one that does.
#pragma once

#include "verify/mutants/mutants.hpp"

namespace mazecheck {

/// Whether the mutant searches each cube wrongly, but goes through the stackings rightly.
bool errs_within_one_cube(const Mutant& mutant);

/// A puzzle, with what it takes to judge many mutants on it quickly.
struct Candidate {
  explicit Candidate(const Puzzle& puzzle);

  /// Quicker than `exposes`, and nearly always the same. A mutant whose mistake stays within one
  /// cube is only run on the best stackings.
  [[nodiscard]] bool seems_to_expose(const Mutant& mutant) const;
  [[nodiscard]] bool exposes(const Mutant& mutant) const;

  Puzzle puzzle;
  int answer;
  /// The best stackings. Empty if they are so many that no mistake would spoil them all.
  std::vector<Stacking> best;
};

/// Anneals a puzzle on how many of its best route's symmetric copies the mutant still gets right.
/// Gives nothing, too, for a mutant whose mistake is in which stackings it searches.
std::optional<Puzzle> anneal_against(const Mutant& mutant, std::uint64_t seed, int steps);

}  // namespace mazecheck
