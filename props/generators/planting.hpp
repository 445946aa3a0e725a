// What the families are made from.
#pragma once

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {

/// The first draw that `is_good`, or else the last of a bounded number.
template <typename Draw, typename IsGood>
auto first_good(Draw draw, IsGood is_good) {
  for (int tries = 1;; ++tries) {
    auto value = draw();
    if (is_good(value) || tries == 40) return value;
  }
}

/// A snake of about `low` to `high` moves that no other stacking of its layers beats.
Route planted_snake(Dice& dice, int low, int high);

/// The cube's layers in a random order and random turns.
Puzzle scrambled(const Cube& cube, Dice& dice);

/// The cells that are open in either.
Puzzle overlaid(Puzzle puzzle, const Puzzle& other);

/// Tries to open `tries` random cells, and keeps those that leave the answer as it is.
Puzzle padded(Puzzle puzzle, int tries, Dice& dice);

/// Half the time the puzzle as it is; otherwise with some dead ends added.
Puzzle sometimes_padded(const Puzzle& puzzle, Dice& dice);

/// The stackings that reach the answer on the main diagonal, up to the first `limit` of them.
std::vector<Stacking> best_stackings(const Puzzle& puzzle, std::size_t limit);

/// Whether one stacking and its reverse are the only best ones.
bool is_needle(const Puzzle& puzzle);

}  // namespace mazecheck
