// Makes a planted route the best one, with the solver's help.
//
// The answer is a minimum, so a solver that wrongly skips a stacking is still right unless that was
// the only best one. So the cube is filled round the planted route, whose cells are kept open. Each
// time that the solver takes another route, one cell of that is blocked. A right solver must end on
// the kept cells, among many routes that are just a little longer. Then a cell is opened, the
// plates are scrambled, and it goes on.
//
// The solver's replies only choose the next puzzle. The bound always comes from a route that the
// reference has walked, and that is open in the puzzle.
#pragma once

#include <optional>

#include "props/puzzles/edits.hpp"

namespace mazecheck {

class Forcing {
 public:
  /// It ends once the solver has ended on the kept cells this many times.
  static constexpr int rounds = 10;

  /// The first puzzle is the planted one, as it is. Every choice follows from its hash.
  Forcing(const Puzzle& planted, const Stacking& stacking);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  /// The moves of the kept route, or `no_route` while there is none.
  [[nodiscard]] int bound() const { return bound_; }

  /// Makes the next puzzle, or returns false. The route must be legal, and within the bound.
  bool go_on_from(const Solution& solution);

 private:
  void fill();
  void follow(const Puzzle& route, int answer);
  void block_one_of(const Puzzle& cells);
  void keep(const Puzzle& route, int moves);

  Random random_;
  Puzzle puzzle_;
  int bound_;
  bool is_planted_straight_;
  int replies_ = 0;
  int round_ = 0;

  /// The puzzle is these open cells, scrambled by undoing this stacking.
  Puzzle open_;
  Stacking scramble_ = as_given;
  /// The kept route's cells, and their copies in the plates that stay alike.
  Puzzle kept_;
  Likeness likeness_;
  /// This plate's cells are blocked last, so that it can stay nearly full.
  std::optional<int> spared_plate_;
};

}  // namespace mazecheck
