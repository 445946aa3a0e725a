#include "verify/corpus/exposure.hpp"

#include <algorithm>

#include "verify/families/annealing.hpp"
#include "verify/families/needles.hpp"
#include "verify/families/searched.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t most_best_stackings = 16;

/// Another needle: one plate is turned, two trade places, or a few cells are flipped.
std::optional<Puzzle> nearby_needle(Puzzle puzzle, Random& random) {
  Plate& plate = puzzle.plates[random.below(side)];
  const int kind = random.below(8);
  if (kind == 0) std::swap(plate, puzzle.plates[random.below(side)]);
  if (kind == 1) plate = turned(plate, random.between(1, 3));
  if (kind > 1) puzzle = with_flips(puzzle, random);
  return puzzle.open_cells() <= 60 && is_needle(puzzle) ? std::optional(puzzle) : std::nullopt;
}

/// For a mutant that leaves marks for later searches. What it finds depends on the order in which
/// it comes to the stackings, so each step takes a whole run.
Puzzle annealed_against_stale_marks(const Mutant& mutant, Random& random, int steps) {
  int times_found = 0;
  const auto score = [&](const Puzzle& puzzle) {
    times_found = mutant.answer.times_found(puzzle, solve(puzzle).answer);
    return -times_found;
  };
  const auto draw = [&] { return scrambled(cube_of(best_snake(random, 20, 36)), random); };
  const Puzzle start = first_good(draw, is_needle);
  score(start);
  return annealed(start,
                  {.steps = steps,
                   .temperature = 0.25,
                   .neighbour = [&](const Puzzle& puzzle) { return nearby_needle(puzzle, random); },
                   .score = score,
                   .is_done = [&](const Puzzle&) { return times_found == 0; }},
                  random);
}

}  // namespace

bool errs_within_one_cube(const Mutant& mutant) {
  return mutant.kind == Mistake::Kind::other_search || mutant.kind == Mistake::Kind::at_one_place;
}

Candidate::Candidate(const Puzzle& puzzle) : puzzle(puzzle), answer(solve(puzzle).answer) {
  if (puzzle.open_cells() < 80) best = best_stackings(puzzle, most_best_stackings + 1);
  if (best.size() > most_best_stackings) best.clear();
}

bool Candidate::seems_to_expose(const Mutant& mutant) const {
  if (!errs_within_one_cube(mutant)) return mutant.answer(puzzle) != answer;
  return !best.empty() && std::ranges::none_of(best, [&](const Stacking& stacking) {
    return mutant.answer.copies_found(puzzle, {stacking}, answer) > 0;
  });
}

bool Candidate::exposes(const Mutant& mutant) const {
  return seems_to_expose(mutant) &&
         (!errs_within_one_cube(mutant) || mutant.answer(puzzle) != answer);
}

std::optional<Puzzle> anneal_against(const Mutant& mutant, std::uint64_t seed, int steps) {
  Random random(seed);
  if (!errs_within_one_cube(mutant)) {
    const Recipe& recipe = mutant.answer.recipe();
    if (recipe.stamp_bits == 0 && recipe.clearing == Clearing::every_search) return std::nullopt;
    // Whether a search succeeds depends much on where it starts.
    for (int start = 0; start < 4; ++start) {
      const Puzzle last = annealed_against_stale_marks(mutant, random, steps / 2);
      if (Candidate(last).exposes(mutant)) return last;
    }
    return std::nullopt;
  }
  const Cube start = cube_of(best_snake(random, 20, 36));
  if (mutant.kind == Mistake::Kind::other_search) steps *= 4;
  const Cube last = annealed_against(mutant.answer, start, steps, random);
  return Candidate(last).exposes(mutant) ? std::optional(last) : std::nullopt;
}

}  // namespace mazecheck
