#include "verify/mutants/mistakes.hpp"

#include <algorithm>

#include "props/puzzles/snakes.hpp"

namespace mazecheck {

void forbid_moves(Recipe& recipe, const std::function<bool(Cell, Cell)>& is_missing) {
  recipe.moves_from = [is_missing, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    std::erase_if(cells, [&](Cell to) { return is_missing(from, to - from); });
    return cells;
  };
}

void redirect_moves(Recipe& recipe, const std::function<Cell(Cell)>& landing) {
  recipe.moves_from = [landing, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    std::ranges::transform(cells, cells.begin(), landing);
    return cells;
  };
}

void add_moves(Recipe& recipe, const std::vector<Cell>& steps) {
  recipe.moves_from = [steps, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    for (const Cell step : steps) cells.push_back(from + step);
    return cells;
  };
}

void turn_by(Recipe& recipe, const std::function<Plate(Plate)>& turn) {
  recipe.turns_of = [turn](Plate plate) {
    std::vector turns{plate};
    while (turns.size() < turn_count) turns.push_back(turn(turns.back()));
    return turns;
  };
}

void flip_plates(Recipe& recipe) {
  recipe.turns_of = [turns_of = recipe.turns_of](Plate plate) {
    std::vector<Plate> all = turns_of(plate);
    for (const Plate flipped : turns_of(mirrored(plate))) all.push_back(flipped);
    return all;
  };
}

void reuse_plates(Recipe& recipe) {
  recipe.orders = [](const Puzzle&) {
    std::vector<Order> orders(3125);
    for (int n = 0; Order & order : orders) {
      order = {{n / 625, n / 125 % 5, n / 25 % 5, n / 5 % 5, n % 5}};
      ++n;
    }
    return orders;
  };
}

void merge_plates(Recipe& recipe, const std::function<bool(Plate, Plate)>& are_equal) {
  recipe.read = [are_equal](Puzzle puzzle) {
    for (Plate& plate : puzzle.plates) {
      plate = *std::ranges::find_if(puzzle.plates, [&](Plate earlier) {
        return earlier == plate || are_equal(earlier, plate);
      });
    }
    return puzzle;
  };
}

void permute_keys(Recipe& recipe, const std::function<int(Plate)>& key, bool sort_first) {
  recipe.orders = [key, sort_first](const Puzzle& puzzle) {
    const auto key_of = [&](int plate) { return key(puzzle.plates[plate]); };
    Order order = given_order;
    if (sort_first) {
      std::ranges::sort(order, {}, [&](int plate) { return std::pair(key_of(plate), plate); });
    }
    std::vector<Order> orders;
    do {
      orders.push_back(order);
    } while (std::ranges::next_permutation(order, {}, key_of).found);
    return orders;
  };
}

void try_four_diagonals(Recipe& recipe) {
  recipe.diagonals = {{{0, 0, 0}, {4, 4, 4}},
                      {{0, 0, 4}, {4, 4, 0}},
                      {{0, 4, 0}, {4, 0, 4}},
                      {{0, 4, 4}, {4, 0, 0}}};
}

void set_infinity(Recipe& recipe, int limit) {
  recipe.print = [limit](int best) { return best < limit ? best : no_route; };
}

}  // namespace mazecheck
