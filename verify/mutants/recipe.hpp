// One small, ordinary solver with every decision laid open. As it stands it is right; a mutant
// changes one of its decisions.
#pragma once

#include <functional>
#include <mazecheck/solver/puzzle.hpp>

namespace mazecheck {

/// Which plate goes in each layer.
using Order = std::array<int, side>;

/// One stacking, as the loops come to it.
struct Attempt {
  Puzzle puzzle;
  Order order{};
  int order_number = 0;
  std::array<int, side> turns{};
  Cube cube;
};

struct Diagonal {
  Cell entrance;
  Cell exit;
};

/// All 120, in the order of std::next_permutation.
std::vector<Order> all_orders();

struct Recipe {
  Recipe();

  // The loops.
  std::function<Puzzle(Puzzle)> read;
  std::function<std::vector<Order>(const Puzzle&)> orders;
  std::function<std::vector<Plate>(Plate)> turns_of;
  std::function<bool(const Attempt&)> skips;
  /// If set, a cube is skipped when one with the same key has been searched.
  std::function<std::uint64_t(const Cube&)> cube_key;
  std::vector<Diagonal> diagonals{{entrance_cell, exit_cell}};

  // The search in one cube.
  /// Where a move from a cell can lead. Cells outside the cube are left out afterwards.
  std::function<std::vector<Cell>(Cell)> moves_from;
  bool checks_entrance = true;
  bool checks_exit = true;
  bool uses_stack = false;
  /// Cells beyond this count are lost.
  int queue_length = 2 * cube_cells;
  /// A ring buffer that fills up looks empty.
  int ring_size = 2 * cube_cells;
  /// The most moves worth making, given the best answer so far.
  std::function<int(int best)> max_moves;

  // What is left over between stackings.
  bool clears_marks_once_an_order = false;
  bool keeps_queue_after_success = false;
  bool keeps_marks_after_success = false;

  // The answer.
  std::function<int(int best, int found)> keep;
  int stops_at = shortest_possible;
  bool stops_after_solvable_order = false;
  std::function<int(int best)> print;
};

/// A pure function that solves puzzles by the recipe.
std::function<int(const Puzzle&)> cook(Recipe recipe);

}  // namespace mazecheck
