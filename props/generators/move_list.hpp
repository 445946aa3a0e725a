// A puzzle's route as a list of moves. In this form it is easy to shorten, since any list whose
// steps have the same sum joins the same two corners.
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

  /// Whether the moves stay in the cube, and are a best route of the puzzle in which just their
  /// cells are open. This ignores `lands_on_open`, `entrance_open` and `exit_open`.
  [[nodiscard]] bool is_sound() const;
  [[nodiscard]] Cube cube() const;
  [[nodiscard]] int bends() const;
};

/// The best route. For an unsolvable puzzle with few open cells, the best route that opening one
/// more cell would give. Otherwise nothing.
std::optional<MoveList> move_list_of(const Puzzle& puzzle);

/// With one move and one opposite move taken out.
std::vector<MoveList> without_one_detour(const MoveList& list, Random& random);

/// With one stretch kept, and the rest replaced by direct ways to it and from it.
std::vector<MoveList> around_one_stretch(const MoveList& list, Random& random);

/// The lists of `without_one_detour`, with their moves shuffled.
std::vector<MoveList> shorter_and_rearranged(const MoveList& list, Random& random);

/// With one straight run of moves put elsewhere, so that the route bends less.
std::vector<MoveList> straightened(const MoveList& list, Random& random);

}  // namespace mazecheck
