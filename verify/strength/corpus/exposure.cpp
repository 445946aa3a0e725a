#include "verify/strength/corpus/exposure.hpp"

#include <algorithm>
#include <cmath>

#include "props/puzzles/planting.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t most_best_stackings = 16;
constexpr Stacking reversed{{{4, 2}, {3, 2}, {2, 2}, {1, 2}, {0, 2}}};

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
  // A lost move only needs the route laid anew. Another search needs forks to go wrong at.
  const bool needs_forks = static_cast<bool>(mutant.answer.recipe().search);
  Random random(seed);
  Cube cube = cube_of(best_snake(random, 20, 36));
  int copies = 8;
  for (int step = 0; step < (needs_forks ? 4 * steps : steps); ++step) {
    const Cube next = needs_forks ? with_other_forks(cube, random) : with_new_stretch(cube, random);
    const int moves = cube_distance(next);
    if (next == cube || moves <= shortest_possible) continue;
    const int next_copies = mutant.answer.copies_found(next, {as_given, reversed}, moves);
    // A longer route has room for more copies of a move, and cells off the route make forks.
    const auto promise = [&](const Cube& of) {
      return needs_forks ? 0.1 * std::min(of.open_cells() - cube_distance(of), 10)
                         : 0.04 * cube_distance(of);
    };
    const double gain = copies - next_copies + promise(next) - promise(cube);
    if ((gain < 0 && !random.chance(std::exp(gain / temperature))) || solve(next).answer != moves ||
        (needs_forks && !is_needle(next))) {
      continue;
    }
    std::tie(cube, copies) = std::tie(next, next_copies);
    if (copies == 0 && Candidate(cube).exposes(mutant)) return cube;
  }
  return std::nullopt;
}

}  // namespace mazecheck
