#include "verify/mutants/recipe.hpp"

#include <algorithm>
#include <unordered_set>

#include "props/puzzles/cell_set.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

using Moves = std::array<CellSet, cube_cells>;

class Cook {
 public:
  Cook(const Recipe& recipe, const Moves& moves) : recipe_(recipe), moves_(moves) {}

  int answer(const Puzzle& puzzle) {
    attempt_.puzzle = recipe_.read(puzzle);
    for (int plate = 0; plate < side; ++plate) {
      turns_[plate] = recipe_.turns_of(attempt_.puzzle.plates[plate]);
    }
    for (const Diagonal& diagonal : recipe_.diagonals) {
      entrances_ |= recipe_.checks_entrance ? Plate{1} << diagonal.entrance.index() : 0;
      exits_ |= recipe_.checks_exit ? Plate{1} << diagonal.exit.index() % plate_cells : 0;
    }
    for (const Order& order : recipe_.orders(attempt_.puzzle)) {
      attempt_.order = order;
      marks_ = recipe_.clears_marks_once_an_order ? 0 : marks_;
      turn_layer(0);
      if (best_ != no_route && recipe_.stops_after_solvable_order) break;
      ++attempt_.order_number;
    }
    return recipe_.print(best_);
  }

 private:
  struct Visit {
    int cell;
    int moves;
  };

  void turn_layer(int layer) {
    const std::vector<Plate>& turns = turns_[attempt_.order[layer]];
    const Plate corners = layer == 0 ? entrances_ : layer == side - 1 ? exits_ : 0;
    for (int turn = 0; turn < std::ssize(turns) && rank_of(best_) > recipe_.stops_at; ++turn) {
      if (corners != 0 && (turns[turn] & corners) == 0) continue;
      attempt_.turns[layer] = turn;
      attempt_.cube.plates[layer] = turns[turn];
      layer + 1 < side ? turn_layer(layer + 1) : try_cube();
    }
  }

  void try_cube() {
    const Cube& cube = attempt_.cube;
    if (recipe_.skips && recipe_.skips(attempt_)) return;
    if (recipe_.cube_key && !keys_.insert(recipe_.cube_key(cube)).second) return;
    for (const auto& [entrance, exit] : recipe_.diagonals) {
      if (recipe_.checks_entrance && !cube.is_open(entrance)) continue;
      if (recipe_.checks_exit && !cube.is_open(exit)) continue;
      const int found = search(set_of(cube) | set_of(exit.index()), entrance.index(), exit.index());
      best_ = recipe_.keep(best_, found);
      succeeded_ = found != no_route;
    }
  }

  int search(CellSet open, int entrance, int exit) {
    const bool keeps_marks =
        recipe_.clears_marks_once_an_order || (succeeded_ && recipe_.keeps_marks_after_success);
    CellSet marks = (keeps_marks ? marks_ : 0) | set_of(entrance);
    int tail = 0;
    if (succeeded_ && recipe_.keeps_queue_after_success) {
      for (int at = head_; at < tail_ && tail < cube_cells; ++at) queue_[tail++] = queue_[at];
    }
    queue_[tail++] = {entrance, 0};
    const int max_moves = recipe_.max_moves(best_);
    int head = 0;
    int found = no_route;
    while (head < tail && found == no_route) {
      const auto [cell, moves] = recipe_.uses_stack ? queue_[--tail] : queue_[head++];
      if (cell == exit) found = moves;
      if (cell == exit || moves >= max_moves) continue;
      CellSet next = moves_[cell] & open & ~marks;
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
  std::array<std::vector<Plate>, side> turns_;
  Plate entrances_ = 0;
  Plate exits_ = 0;
  Attempt attempt_;
  std::unordered_set<std::uint64_t> keys_;
  int best_ = no_route;

  // What the last search left behind.
  std::array<Visit, std::size_t{2} * cube_cells> queue_{};
  CellSet marks_ = 0;
  int head_ = 0;
  int tail_ = 0;
  bool succeeded_ = false;
};

}  // namespace

std::vector<Order> all_orders() {
  std::vector<Order> orders;
  Order order{0, 1, 2, 3, 4};
  do {
    orders.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  return orders;
}

Recipe::Recipe()
    : read([](Puzzle puzzle) { return puzzle; }),
      orders([](const Puzzle&) { return all_orders(); }),
      turns_of([](Plate plate) {
        return std::vector{plate, turned(plate, 1), turned(plate, 2), turned(plate, 3)};
      }),
      moves_from([](Cell cell) {
        std::vector<Cell> cells(directions.begin(), directions.end());
        for (Cell& next : cells) next = cell + next;
        return cells;
      }),
      max_moves([](int) { return cube_cells; }),
      keep([](int best, int found) { return rank_of(found) < rank_of(best) ? found : best; }),
      print([](int best) { return best; }) {}

std::function<int(const Puzzle&)> cook(Recipe recipe) {
  Moves moves{};
  for (int cell = 0; cell < cube_cells; ++cell) {
    for (const Cell next : recipe.moves_from(Cell::at(cell))) {
      if (is_inside(next)) moves[cell] |= set_of(next.index());
    }
  }
  return [recipe = std::move(recipe), moves](const Puzzle& puzzle) {
    return Cook(recipe, moves).answer(puzzle);
  };
}

}  // namespace mazecheck
