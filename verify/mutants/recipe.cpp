#include "verify/mutants/recipe.hpp"

#include <algorithm>
#include <unordered_set>

#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

/// The searches of one run, with what each leaves behind for the next.
class CubeSearch {
 public:
  CubeSearch(const Recipe& recipe, const Moves& moves) : recipe_(recipe), moves_(moves) {
    distances_.fill(cube_cells);
  }

  void begin(Clearing stage) {
    if (recipe_.clearing == stage) marks_ = 0;
  }

  /// Gives nothing if the recipe sees that an end of the diagonal is blocked.
  std::optional<int> run(const Cube& cube, Diagonal diagonal, int best) {
    const auto [entrance, exit] = diagonal;
    if (recipe_.checks_entrance && !cube.is_open(entrance)) return std::nullopt;
    if (recipe_.checks_exit && !cube.is_open(exit)) return std::nullopt;
    const Maze maze{moves_, set_of(cube) | set_of(exit) | recipe_.unchecked, entrance.index(),
                    exit.index()};
    ++count_;
    const int found = recipe_.search ? recipe_.search(maze) : breadth_first(maze, best);
    succeeded_ = found != no_route;
    return found;
  }

  [[nodiscard]] int count() const { return count_; }

 private:
  struct Visit {
    int cell;
    int moves;
  };

  [[nodiscard]] int stamp() const { return count_ % (1 << recipe_.stamp_bits); }

  [[nodiscard]] CellSet stale_marks() const {
    if (recipe_.stamp_bits > 0) {
      CellSet marks = 0;
      if (std::ranges::count(stamps_, stamp()) == 0) return marks;  // This is the quicker loop.
      for (int cell = 0; cell < cube_cells; ++cell) {
        if (stamps_[cell] == stamp()) marks |= set_of(cell);
      }
      return marks;
    }
    const Clearing due = succeeded_ ? Clearing::after_success : Clearing::after_failure;
    return recipe_.clearing == Clearing::every_search || recipe_.clearing == due ? 0 : marks_;
  }

  int breadth_first(const Maze& maze, int best) {
    CellSet marks = stale_marks() | set_of(maze.entrance);
    int tail = 0;
    if (succeeded_ && recipe_.keeps_queue_after_success) {
      for (int at = head_; at < tail_ && tail < cube_cells; ++at) queue_[tail++] = queue_[at];
    }
    queue_[tail++] = {maze.entrance, 0};
    const int max_moves = recipe_.max_moves(best);
    const int own_stamp = stamp();
    int head = 0;
    int found = no_route;
    while (head < tail && found == no_route) {
      const auto [cell, moves] = recipe_.uses_stack ? queue_[--tail] : queue_[head++];
      stamps_[cell] = own_stamp;
      if (recipe_.keeps_distances) {
        if (moves > distances_[cell]) continue;
        distances_[cell] = moves;
      }
      if (cell == maze.exit) found = moves;
      if (cell == maze.exit || moves >= max_moves) continue;
      CellSet next = moves_[cell] & maze.open & ~marks;
      marks |= next;
      for (; next != 0 && tail < recipe_.queue_length; next &= next - 1) {
        queue_[tail++] = {first_of(next), moves + 1};
        if (tail - head == recipe_.ring_size) head = tail;
      }
    }
    std::tie(marks_, head_, tail_) = std::tie(marks, head, tail);
    return found;
  }

  const Recipe& recipe_;
  const Moves& moves_;
  int count_ = 0;
  std::array<Visit, std::size_t{2} * cube_cells> queue_{};
  std::array<int, cube_cells> stamps_{};
  std::array<int, cube_cells> distances_{};
  CellSet marks_ = 0;
  int head_ = 0;
  int tail_ = 0;
  bool succeeded_ = false;
};

bool is_skipped(const Recipe& recipe, const Attempt& attempt) {
  return std::ranges::any_of(recipe.skips, [&](const auto& skips) { return skips(attempt); });
}

/// Whether a search that finds no route changes nothing, so that it can be left out.
bool forgets_failed_searches(const Recipe& recipe) {
  return recipe.clearing == Clearing::every_search && recipe.stamp_bits == 0 &&
         !recipe.keeps_distances && !recipe.keeps_queue_after_success && !recipe.cube_key &&
         recipe.search_budget == std::numeric_limits<int>::max() &&
         recipe.keep(shortest_possible, no_route) == shortest_possible;
}

/// The loops over orders and turns.
class Loops {
 public:
  Loops(const Recipe& recipe, const Moves& moves)
      : recipe_(recipe), moves_(moves), search_(recipe, moves) {
    for (int cell = 0; cell < cube_cells; ++cell) {
      if ((moves[cell] & ~around(set_of(cell))) != 0) with_illegal_moves_ |= set_of(cell);
    }
  }

  RecipeSolver::Result run(const Puzzle& puzzle) {
    attempt_.puzzle = recipe_.read(puzzle);
    for (int plate = 0; plate < side; ++plate) {
      turns_[plate] = recipe_.turns_of(attempt_.puzzle.plates[plate]);
    }
    for (const Diagonal& diagonal : recipe_.diagonals) {
      entrances_ |= recipe_.checks_entrance ? Plate{1} << diagonal.entrance.index() : 0;
      exits_ |= recipe_.checks_exit ? Plate{1} << diagonal.exit.index() % plate_cells : 0;
      starts_ |= set_of(diagonal.entrance);
      ends_ |= set_of(diagonal.exit);
    }
    for (const Order& order : recipe_.orders(attempt_.puzzle)) {
      attempt_.order = order;
      search_.begin(Clearing::once_an_order);
      turn_layer(0, starts_);
      if (best_.answer != no_route && recipe_.stops_after_solvable_order) break;
      ++attempt_.order_number;
    }
    best_.answer = recipe_.print(best_.answer);
    return best_;
  }

 private:
  [[nodiscard]] bool is_done() const {
    return rank_of(best_.answer) <= recipe_.stops_at || search_.count() >= recipe_.search_budget;
  }

  /// `offered` holds the cells that a walk through the lower layers could step to.
  void turn_layer(int layer, CellSet offered) {
    const std::vector<Plate>& turns = turns_[attempt_.order[layer]];
    const Plate corners = layer == 0 ? entrances_ : layer == side - 1 ? exits_ : 0;
    const CellSet higher = all_cells << (layer + 1) * plate_cells;
    for (int turn = 0; turn < std::ssize(turns) && !is_done(); ++turn) {
      if (corners != 0 && (turns[turn] & corners) == 0) continue;
      attempt_.turns[layer] = turn;
      attempt_.cube.plates[layer] = turns[turn];
      // If no walk so far comes to an exit or a higher layer, no turn of the higher ones can help.
      const CellSet further = skips_dead_ends_ ? flood(offered, ~higher, cube_cells) : all_cells;
      if ((further & (ends_ | higher)) == 0) continue;
      if (layer == side - 1) {
        try_cube();
      } else {
        turn_layer(layer + 1, further);
      }
    }
  }

  /// These cells, and all that the recipe's moves could step to from them through the open ones in
  /// `region`. This is far quicker than the recipe's own search, and it only saves time.
  [[nodiscard]] CellSet flood(CellSet cells, CellSet region, int most_moves) const {
    const CellSet unchecked = recipe_.unchecked | (recipe_.checks_entrance ? 0 : starts_);
    const CellSet open = (set_of(attempt_.cube) | unchecked) & region;
    for (CellSet fresh = cells & open; fresh != 0 && most_moves > 0; --most_moves) {
      CellSet next = around(fresh);
      for (fresh &= with_illegal_moves_; fresh != 0; fresh &= fresh - 1) {
        next |= moves_[first_of(fresh)];
      }
      fresh = next & open & ~cells;
      cells |= next;
    }
    return cells;
  }

  [[nodiscard]] bool may_matter(Diagonal diagonal) const {
    if (!skips_dead_ends_ || recipe_.ends_cube) return true;
    if (recipe_.checks_exit && !attempt_.cube.is_open(diagonal.exit)) return false;
    const int most_moves = needs_shorter_route_ ? rank_of(best_.answer) - 1 : cube_cells;
    return (flood(set_of(diagonal.entrance), all_cells, most_moves) & set_of(diagonal.exit)) != 0;
  }

  void try_cube() {
    if (is_skipped(recipe_, attempt_)) return;
    if (recipe_.cube_key && !keys_.insert(recipe_.cube_key(attempt_.cube)).second) return;
    search_.begin(Clearing::once_a_cube);
    for (const Diagonal& diagonal : recipe_.diagonals) {
      if (!may_matter(diagonal)) continue;
      const std::optional<int> found = search_.run(attempt_.cube, diagonal, best_.answer);
      const int kept = found ? recipe_.keep(best_.answer, *found) : best_.answer;
      if (kept != best_.answer) best_ = {kept, attempt_, diagonal};
      if (recipe_.ends_cube && recipe_.ends_cube(found)) return;
    }
  }

  const Recipe& recipe_;
  const Moves& moves_;
  const bool skips_dead_ends_ = forgets_failed_searches(recipe_);
  const bool needs_shorter_route_ = !recipe_.search && recipe_.keep(14, 16) == 14;
  CellSet with_illegal_moves_ = 0;
  CubeSearch search_;
  std::array<std::vector<Plate>, side> turns_;
  Plate entrances_ = 0;
  Plate exits_ = 0;
  CellSet starts_ = 0;
  CellSet ends_ = 0;
  Attempt attempt_;
  std::unordered_set<std::uint64_t> keys_;
  RecipeSolver::Result best_{no_route, {}, {}};
};

}  // namespace

std::vector<Cell> neighbours_of(Cell cell) {
  std::vector<Cell> cells(directions.begin(), directions.end());
  for (Cell& next : cells) next = cell + next;
  return cells;
}

RecipeSolver::RecipeSolver(Recipe recipe) : recipe_(std::move(recipe)) {
  for (int cell = 0; cell < cube_cells; ++cell) {
    for (const Cell next : recipe_.moves_from(Cell::at(cell))) {
      if (is_inside(next)) moves_[cell] |= set_of(next);
    }
  }
}

RecipeSolver::Result RecipeSolver::solve(const Puzzle& puzzle) const {
  const std::optional<int> guess = recipe_.shortcut ? recipe_.shortcut(puzzle) : std::nullopt;
  return guess ? Result{*guess, {}, {}} : Loops(recipe_, moves_).run(puzzle);
}

std::optional<RecipeSolver::Result> RecipeSolver::find(const Puzzle& puzzle, int moves) const {
  Recipe exact = recipe_;
  exact.keep = [moves](int best, int found) { return found == moves ? found : best; };
  exact.stops_at = cube_cells - 1;
  const Result result = Loops(exact, moves_).run(puzzle);
  return result.answer != no_route ? std::optional(result) : std::nullopt;
}

int RecipeSolver::times_found(const Puzzle& puzzle, int answer) const {
  int times = 0;
  Recipe counting = recipe_;
  counting.keep = [&](int best, int found) {
    if (found == answer) ++times;
    return best;
  };
  Loops loops(counting, moves_);
  times = 0;  // The loops have tried `keep`, to see what they may leave out.
  loops.run(puzzle);
  return times;
}

int RecipeSolver::copies_found(const Puzzle& puzzle, const std::vector<Stacking>& stackings,
                               int answer) const {
  int copies = 0;
  Attempt attempt{.puzzle = puzzle, .cube = {}};
  for (const Stacking& stacking : stackings) {
    // On the other diagonals, the same route shows in the stacking turned as a whole.
    for (int whole = 0; whole < (recipe_.diagonals.size() > 1 ? turn_count : 1); ++whole) {
      for (int layer = 0; layer < side; ++layer) {
        const int turns = (stacking[layer].turns + whole) % turn_count;
        attempt.order[layer] = stacking[layer].plate;
        attempt.turns[layer] = turns;
        attempt.cube.plates[layer] =
            recipe_.turns_of(puzzle.plates[attempt.order[layer]]).at(turns);
      }
      if (is_skipped(recipe_, attempt)) continue;
      for (const Diagonal& diagonal : recipe_.diagonals) {
        copies += CubeSearch(recipe_, moves_).run(attempt.cube, diagonal, no_route) == answer;
      }
    }
  }
  return copies;
}

}  // namespace mazecheck
