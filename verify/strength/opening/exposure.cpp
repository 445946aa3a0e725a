#include "verify/strength/opening/exposure.hpp"

#include <cmath>

#include "props/generators/needles.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t most_best_stackings = 16;
constexpr Stacking reversed{{{4, 2}, {3, 2}, {2, 2}, {1, 2}, {0, 2}}};

/// A lost move only needs the route laid anew. Another search needs forks to go wrong at.
Cube changed(const Cube& cube, bool needs_forks, Dice& dice) {
  const int kind = needs_forks ? dice.below(4) : 0;
  if (kind == 0) return with_new_stretch(cube, dice);
  if (kind == 1) return overlaid(cube, with_new_stretch(cube, dice));
  return kind == 2 ? with_flips(cube, dice)
                   : with_cell(cube, random_cell(set_of(cube), dice), false);
}

}  // namespace

Candidate::Candidate(const Puzzle& puzzle) : puzzle(puzzle), answer(solve(puzzle).answer) {
  if (puzzle.open_cells() < 80) best = best_stackings(puzzle, most_best_stackings + 1);
  if (best.size() > most_best_stackings) best.clear();
}

bool Candidate::seems_to_expose(const Mutant& mutant) const {
  if (!mutant.is_judged_by_copies) return mutant.answer(puzzle) != answer;
  return !best.empty() && std::ranges::none_of(best, [&](const Stacking& stacking) {
    return mutant.answer.copies_found(puzzle, {stacking}, answer) > 0;
  });
}

bool Candidate::exposes(const Mutant& mutant) const {
  return seems_to_expose(mutant) &&
         (!mutant.is_judged_by_copies || mutant.answer(puzzle) != answer);
}

std::optional<Puzzle> anneal_against(const Mutant& mutant, std::uint64_t seed, int steps) {
  constexpr double temperature = 0.25;
  const bool needs_forks = static_cast<bool>(mutant.answer.recipe().search);
  Dice dice(seed);
  Cube cube = cube_of(needs_forks ? best_snake(dice, 14, 20) : best_snake(dice, 20, 36));
  int copies = 8;
  for (int step = 0; step < (needs_forks ? 10 * steps : steps); ++step) {
    const Cube next = changed(cube, needs_forks, dice);
    const int moves = cube_distance(next);
    if (next == cube || moves <= shortest_possible) continue;
    const int next_copies = mutant.answer.copies_found(next, {as_given, reversed}, moves);
    // A longer route has room for more copies of a move, and a sparser cube for more forks.
    const int lean =
        needs_forks ? cube.open_cells() - next.open_cells() : moves - cube_distance(cube);
    const double gain = copies - next_copies + 0.04 * lean;
    if ((gain < 0 && !dice.chance(std::exp(gain / temperature))) || solve(next).answer != moves)
      continue;
    std::tie(cube, copies) = std::tie(next, next_copies);
    if (copies == 0 && Candidate(cube).exposes(mutant)) return cube;
  }
  return std::nullopt;
}

}  // namespace mazecheck
