// A puzzle's route as a list of moves, in which form it is easily shortened: any list with the same
// sum joins the same two corners.
#pragma once

#include <mazecheck/solver/solve.hpp>
#include <optional>

#include "props/puzzles/random.hpp"

namespace mazecheck {

struct MoveList {
  struct Move {
    Cell step;
    bool lands_on_open = true;
  };

  Stacking stacking;
  std::vector<Move> moves;
  bool entrance_open = true;
  bool exit_open = true;

  /// Whether the moves stay in the cube, and would be its best route if no cell were missing.
  [[nodiscard]] bool is_sound() const;
  [[nodiscard]] Cube cube() const;
  [[nodiscard]] int bends() const;
};

/// The best route. For an unsolvable puzzle, the best route that lacks just one cell, if any does.
std::optional<MoveList> move_list_of(const Puzzle& puzzle);

/// With one move and one opposite move taken out.
std::vector<MoveList> without_a_detour(const MoveList& list, Random& random);

/// With one stretch kept, and the rest replaced by direct ways to it and from it.
std::vector<MoveList> around_one_stretch(const MoveList& list, Random& random);

/// Without a detour, and with the other moves in a new order.
std::vector<MoveList> shorter_and_rearranged(const MoveList& list, Random& random);

/// With one straight run of moves put elsewhere, so that the route bends less.
std::vector<MoveList> straightened(const MoveList& list, Random& random);

}  // namespace mazecheck
