// What the searched families are made from: routes that the solver confirms to be the best.
#pragma once

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {

/// The first draw that `is_good`, or else the last of a bounded number.
auto first_good(const auto& draw, const auto& is_good) {
  for (int tries = 1;; ++tries) {
    auto value = draw();
    if (is_good(value) || tries == 40) return value;
  }
}

/// Whether no stacking of the snake's five layers has a shorter route than the snake itself.
bool is_best_route(const Route& snake);

/// Reroutes `snake` up to `tries` times toward a length of `moves`, keeping it a best route.
Route grown(Route snake, int moves, int tries, Random& random);

/// A snake of about `low` to `high` moves that no other stacking of its layers beats.
Route best_snake(Random& random, int low, int high);

/// Tries to open `tries` random cells, and keeps those that leave the answer as it is.
Puzzle padded(Puzzle puzzle, int tries, Random& random);

/// Half the time the puzzle as it is; otherwise with some dead ends added.
Puzzle sometimes_padded(const Puzzle& puzzle, Random& random);

/// Whether some stacking's shortest route has `moves`.
bool has_stacking_of(const Puzzle& puzzle, int moves);

/// The stackings that reach the puzzle's answer.
std::vector<Stacking> best_stackings(const Puzzle& puzzle, std::size_t limit);

/// Whether one stacking and its reverse are the only best ones.
bool is_needle(const Puzzle& puzzle);

}  // namespace mazecheck
