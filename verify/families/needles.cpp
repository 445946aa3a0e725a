#include "verify/families/needles.hpp"

#include <cstdlib>

namespace mazecheck {
namespace {

class StackingSearch {
 public:
  StackingSearch(const Puzzle& puzzle, int answer, std::size_t limit)
      : answer_(answer), limit_(limit) {
    for (int plate = 0; plate < side; ++plate) {
      for (int turns = 0; turns < turn_count; ++turns) {
        turned_[plate][turns] = turned(puzzle.plates[plate], turns);
      }
    }
    fill(0, 0);
  }

  std::vector<Stacking> found;

 private:
  void fill(int layer, unsigned used) {
    if (layer == side) {
      if (cube_.is_open(exit_cell) && cube_distance(cube_) == answer_) found.push_back(stacking_);
      return;
    }
    // A route first enters this layer from a cell that it reached through the layers below alone.
    const CellSet below = set_of(cube_) & (set_of(layer * plate_cells) - 1);
    const Plate must_meet =
        layer == 0 ? 1 : cube_of(reachable(set_of(entrance_cell), below)).plates[layer - 1];
    for (int plate = 0; plate < side; ++plate) {
      if ((used >> plate & 1) != 0) continue;
      for (int turns = 0; turns < turn_count && found.size() < limit_; ++turns) {
        if ((turned_[plate][turns] & must_meet) == 0) continue;
        cube_.plates[layer] = turned_[plate][turns];
        stacking_[layer] = {plate, turns};
        fill(layer + 1, used | 1U << plate);
      }
    }
  }

  int answer_;
  std::size_t limit_;
  std::array<std::array<Plate, turn_count>, side> turned_{};
  Cube cube_;
  Stacking stacking_;
};

}  // namespace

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

std::vector<Stacking> stackings_with(const Puzzle& puzzle, int moves, std::size_t limit) {
  return StackingSearch(puzzle, moves, limit).found;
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
