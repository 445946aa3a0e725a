// How each kind of argument is drawn, shrunk, written and read.
#include "props/generators/arguments.hpp"

#include <algorithm>

#include "props/generators/shrink.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

Puzzle puzzle_of(const Planted& planted) { return planted.puzzle; }

template <typename Numbers>
Numbers take_five(SavedValues& saved, const std::string& key, int most) {
  Numbers numbers{};
  std::ranges::copy(saved.take(key, side, 0, most), numbers.begin());
  return numbers;
}

}  // namespace

Planted with_best_stacking(const Puzzle& puzzle) {
  return {puzzle, best_stacking(plain_solution(puzzle))};
}

// Planted. Shrinking may destroy the planted route, so a shrunk puzzle gets its best stacking.

rc::Gen<Planted> Argument<Planted>::draw() { return planted_mix().puzzles; }

rc::Seq<Planted> Argument<Planted>::shrink(const Planted& value) {
  return rc::seq::map(simpler_puzzles(value.puzzle), with_best_stacking);
}

void Argument<Planted>::write(const Planted& value, SavedValues& saved) {
  std::vector<int> numbers;
  for (const auto [plate, turns] : value.stacking) numbers.insert(numbers.end(), {plate, turns});
  saved.put(value.puzzle);
  saved.put("planted", numbers);
}

Planted Argument<Planted>::read(SavedValues& saved) {
  Planted planted{saved.take_puzzle()};
  const std::vector<int> numbers = saved.take("planted", std::size_t{2} * side, 0, side - 1);
  for (std::size_t layer = 0; layer < side; ++layer) {
    planted.stacking[layer] = {numbers[2 * layer], numbers[2 * layer + 1]};
    saved.require(planted.stacking[layer].turns < turn_count, "0 to 3 turns for each plate");
  }
  saved.require(std::ranges::is_permutation(planted.stacking, given_order, {}, &Placement::plate),
                "each plate once");
  return planted;
}

// Puzzle.

rc::Gen<Puzzle> Argument<Puzzle>::draw() { return rc::gen::map(planted_mix().puzzles, puzzle_of); }
rc::Seq<Puzzle> Argument<Puzzle>::shrink(const Puzzle& value) { return simpler_puzzles(value); }
void Argument<Puzzle>::write(const Puzzle& value, SavedValues& saved) { saved.put(value); }
Puzzle Argument<Puzzle>::read(SavedValues& saved) { return saved.take_puzzle(); }

// SparsePuzzle.

rc::Gen<SparsePuzzle> Argument<SparsePuzzle>::draw() {
  return rc::gen::cast<SparsePuzzle>(rc::gen::map(sparse_mix().puzzles, puzzle_of));
}
rc::Seq<SparsePuzzle> Argument<SparsePuzzle>::shrink(const SparsePuzzle& value) {
  return rc::seq::cast<SparsePuzzle>(simpler_puzzles(value));
}
void Argument<SparsePuzzle>::write(const SparsePuzzle& value, SavedValues& saved) {
  saved.put(value);
}
SparsePuzzle Argument<SparsePuzzle>::read(SavedValues& saved) { return {saved.take_puzzle()}; }

// Sequence. Only its last puzzle shrinks here. props/isolation/ shrinks the earlier ones, since
// each try needs a new process.

rc::Gen<Sequence> Argument<Sequence>::draw() {
  return rc::gen::mapcat(planted_mix().puzzles, [](const Planted& last) {
    return drawn(std::bind_front(sequence_around, last, Sequence::most_earlier));
  });
}

rc::Seq<Sequence> Argument<Sequence>::shrink(const Sequence& value) {
  return rc::seq::map(Argument<Planted>::shrink(value.last),
                      [value](const Planted& last) { return Sequence{value.earlier, last}; });
}

void Argument<Sequence>::write(const Sequence& value, SavedValues& saved) {
  saved.earlier = value.earlier;
  Argument<Planted>::write(value.last, saved);
}

Sequence Argument<Sequence>::read(SavedValues& saved) {
  return {saved.earlier, Argument<Planted>::read(saved)};
}

// Turns. Each step of shrinking leaves one more plate unturned.

rc::Gen<Turns> Argument<Turns>::draw() { return drawn(random_turns); }

rc::Seq<Turns> Argument<Turns>::shrink(const Turns& value) {
  std::vector<Turns> simpler;
  for (int plate = 0; plate < side; ++plate) {
    if (value[plate] != 0) simpler.emplace_back(value)[plate] = 0;
  }
  return rc::seq::fromContainer(std::move(simpler));
}

void Argument<Turns>::write(const Turns& value, SavedValues& saved) {
  saved.put("turns", {value.begin(), value.end()});
}

Turns Argument<Turns>::read(SavedValues& saved) {
  return take_five<Turns>(saved, "turns", turn_count - 1);
}

// Order. Each step of shrinking leaves one more plate in its place.

rc::Gen<Order> Argument<Order>::draw() { return drawn(random_order); }

rc::Seq<Order> Argument<Order>::shrink(const Order& value) {
  std::vector<Order> simpler;
  for (int plate = 0; plate < side; ++plate) {
    if (value[plate] == plate) continue;
    Order& swapped = simpler.emplace_back(value);
    std::swap(swapped[plate], *std::ranges::find(swapped, plate));
  }
  return rc::seq::fromContainer(std::move(simpler));
}

void Argument<Order>::write(const Order& value, SavedValues& saved) {
  saved.put("order", {value.begin(), value.end()});
}

Order Argument<Order>::read(SavedValues& saved) {
  const auto order = take_five<Order>(saved, "order", side - 1);
  saved.require(std::ranges::is_permutation(order, given_order), "each plate once");
  return order;
}

// Cell. It shrinks toward the entrance, one coordinate at a time.

rc::Gen<Cell> Argument<Cell>::draw() {
  return drawn([](Random& random) { return Cell::at(random.below(cube_cells)); });
}

rc::Seq<Cell> Argument<Cell>::shrink(const Cell& value) {
  std::vector<Cell> simpler;
  for (const auto axis : {&Cell::layer, &Cell::row, &Cell::column}) {
    for (int at = 0; at < value.*axis; ++at) simpler.emplace_back(value).*axis = at;
  }
  return rc::seq::fromContainer(std::move(simpler));
}

void Argument<Cell>::write(const Cell& value, SavedValues& saved) {
  saved.put("cell", {value.index()});
}

Cell Argument<Cell>::read(SavedValues& saved) {
  return Cell::at(saved.take("cell", 1, 0, cube_cells - 1)[0]);
}

// Corner.

rc::Gen<Corner> Argument<Corner>::draw() {
  return drawn([](Random& random) { return Corner{random.pick(cube_corners)}; });
}

rc::Seq<Corner> Argument<Corner>::shrink(const Corner& value) {
  return Cell(value) == entrance_cell ? rc::Seq<Corner>() : rc::seq::just(Corner{entrance_cell});
}

void Argument<Corner>::write(const Corner& value, SavedValues& saved) {
  saved.put("corner", {value.index()});
}

Corner Argument<Corner>::read(SavedValues& saved) {
  const Cell cell = Cell::at(saved.take("corner", 1, 0, cube_cells - 1)[0]);
  saved.require(std::ranges::count(cube_corners, cell) == 1, "a corner's cell");
  return {cell};
}

std::string corner_name(Cell corner) {
  return std::string(corner.layer == 0 ? "bottom " : "top ") +
         (corner.row == 0 ? "north" : "south") + (corner.column == 0 ? "-west" : "-east") +
         " corner";
}

}  // namespace mazecheck
