#include "verify/families/needles.hpp"

#include <cstdlib>

namespace mazecheck {

bool is_best_route(const Route& snake) {
  return rank_of(solve(cube_of(snake)).answer) >= moves_of(snake);
}

Route grown(Route snake, int moves, int tries, Random& random) {
  const auto miss = [&](const Route& route) { return std::abs(moves_of(route) - moves); };
  for (; tries > 0 && miss(snake) > 0; --tries) {
    std::optional<Route> next = rerouted(snake, random);
    if (next && miss(*next) <= miss(snake) && is_best_route(*next)) snake = *std::move(next);
  }
  return snake;
}

Route best_snake(Random& random, int low, int high) {
  const int moves = 2 * random.between(low / 2, high / 2);
  return grown(straight_snake(random), moves, 4 * moves, random);
}

Puzzle padded(Puzzle puzzle, int tries, Random& random) {
  const int answer = solve(puzzle).answer;
  // Padding makes a puzzle ever harder to solve; counted work bounds the time that it takes.
  for (std::int64_t work = 0; tries > 0 && work < 1'000'000; --tries) {
    const Puzzle opened = with_cell(puzzle, Cell::at(random.below(cube_cells)), true);
    if (opened == puzzle) continue;
    const Solution solution = solve(opened);
    work += solution.work;
    if (solution.answer == answer) puzzle = opened;
  }
  return puzzle;
}

Puzzle sometimes_padded(const Puzzle& puzzle, Random& random) {
  if (random.percent(50)) return puzzle;
  const int tries = random.between(1, 30);
  return padded(puzzle, tries, random);
}

bool has_stacking_of(const Puzzle& puzzle, int moves) {
  return moves != no_route && !stackings_with(puzzle, moves, 1).empty();
}

std::vector<Stacking> best_stackings(const Puzzle& puzzle, std::size_t limit) {
  const int answer = solve(puzzle).answer;
  if (answer == no_route) return {};
  return stackings_with(puzzle, answer, limit);
}

bool is_needle(const Puzzle& puzzle) { return best_stackings(puzzle, 3).size() == 2; }

}  // namespace mazecheck
