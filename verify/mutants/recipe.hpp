// A small, ordinary solver in which every decision is a setting. With the defaults it is right, and
// a mutant changes one of them.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/edits.hpp"
#include "verify/mutants/wrong_searches.hpp"

namespace mazecheck {

/// One stacking, as the loops come to it.
struct Attempt {
  Puzzle puzzle;
  Order order{};
  int order_number = 0;
  /// For each layer, which of its plate's turns lies there.
  Turns turns{};
  Cube cube;
};

struct Diagonal {
  Cell entrance;
  Cell exit;
};

/// When a program forgets which cells it has visited.
enum class Clearing : std::uint8_t {
  every_search,
  once_a_cube,  // So the diagonals share their marks.
  once_an_order,
  after_failure,  // It returns early at the exit, and so skips the cleaning.
  after_success,
};

/// All six, even outside the cube.
std::vector<Cell> neighbours_of(Cell cell);

struct Recipe {
  // The loops.
  std::function<Puzzle(Puzzle)> read = std::identity();
  std::function<std::vector<Order>(const Puzzle&)> orders = [](auto&) { return all_orders(); };
  std::function<std::vector<Plate>(Plate)> turns_of = [](Plate plate) {
    return std::vector{plate, turned(plate, 1), turned(plate, 2), turned(plate, 3)};
  };
  /// A stacking is skipped if any of these says so.
  std::vector<std::function<bool(const Attempt&)>> skips;
  /// If set, a cube is skipped when one with the same key has been searched.
  std::function<std::uint64_t(const Cube&)> cube_key;
  std::vector<Diagonal> diagonals{{entrance_cell, exit_cell}};
  /// If set, it says whether this result on one diagonal makes it skip the cube's others. The
  /// result is empty if a corner was blocked.
  std::function<bool(std::optional<int> found)> ends_cube;
  /// It gives up after this many searches.
  int search_budget = std::numeric_limits<int>::max();

  // The search in one cube.
  /// Where a move from a cell can lead. Cells outside the cube are left out afterwards.
  std::function<std::vector<Cell>(Cell)> moves_from = neighbours_of;
  /// These cells count as open in every cube.
  CellSet unchecked = 0;
  bool checks_entrance = true;
  bool checks_exit = true;

  // The breadth-first search.
  bool uses_stack = false;
  bool keeps_queue_after_success = false;
  /// It takes a cell's least distance in any earlier cube for a bound in this one.
  bool keeps_distances = false;
  Clearing clearing = Clearing::every_search;
  /// If not 0, marks are never cleared. Each holds the number of its search in this many bits.
  int stamp_bits = 0;
  /// Cells beyond this count are lost.
  int queue_length = 2 * cube_cells;
  /// A ring buffer that fills up looks empty.
  int ring_size = 2 * cube_cells;
  /// The most moves worth making, given the best answer so far.
  std::function<int(int best)> max_moves = [](int) { return cube_cells; };
  /// If set, this replaces the breadth-first search.
  CubeSearcher search;

  // The answer.
  /// If set and it gives an answer, no stacking is tried.
  std::function<std::optional<int>(const Puzzle&)> shortcut;
  std::function<int(int best, int found)> keep = [](int best, int found) {
    return rank_of(found) < rank_of(best) ? found : best;
  };
  int stops_at = shortest_possible;
  bool stops_after_solvable_order = false;
  std::function<int(int best)> print = std::identity();
};

/// Solves puzzles by a recipe. It keeps nothing between calls, so threads may share it.
class RecipeSolver {
 public:
  explicit RecipeSolver(Recipe recipe);

  struct Result {
    int answer;
    /// Where it found the shortest route that it kept.
    Attempt attempt;
    Diagonal diagonal;
  };

  [[nodiscard]] Result solve(const Puzzle& puzzle) const;
  /// Stops at the first stacking in which its search gives exactly `moves`, if there is one.
  [[nodiscard]] std::optional<Result> find(const Puzzle& puzzle, int moves) const;
  int operator()(const Puzzle& puzzle) const { return solve(puzzle).answer; }

  /// How many searches of a whole run give `answer`.
  [[nodiscard]] int times_found(const Puzzle& puzzle, int answer) const;

  /// In how many of these stackings its search gives `answer`. On four diagonals, the stackings
  /// are also turned as a whole. Each search starts afresh.
  [[nodiscard]] int copies_found(const Puzzle& puzzle, const std::vector<Stacking>& stackings,
                                 int answer) const;

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Moves& moves() const { return moves_; }

 private:
  Recipe recipe_;
  Moves moves_{};
};

}  // namespace mazecheck
