#include "props/puzzles/cheats.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

Cheat honest(Dice& dice) {
  const int detour = dice.below(10);
  const Route snake = wandering_snake(all_cells, detour, dice);
  return {cube_of(snake), moves_of(snake)};
}

Cheat blocked_end(Dice& dice) {
  Cheat cheat = honest(dice);
  cheat.cube.set_open(dice.percent(50) ? entrance_cell : exit_cell, false);
  return cheat;
}

Cheat one_blocked_cell(Dice& dice) {
  Cheat cheat = honest(dice);
  cheat.cube.set_open(dice.pick(cells_that_are(true, cheat.cube)), false);
  return cheat;
}

Cheat flipped_plate(Dice& dice) {
  Cheat cheat = honest(dice);
  Plate& plate = cheat.cube.plates[dice.below(side)];
  plate = mirrored(plate);
  return cheat;
}

Cheat plate_used_twice(Dice& dice) {
  Cheat cheat = honest(dice);
  const int kept = dice.below(side);
  const int dropped = (kept + dice.between(1, side - 1)) % side;
  cheat.cube.plates[kept] |= turned(cheat.cube.plates[dropped], dice.below(turn_count));
  cheat.cube.plates[dropped] = random_plate(dice, 8);
  return cheat;
}

/// Opens a random direct way between two cells, and counts its moves.
void connect(Cheat& cheat, Cell from, Cell to, Dice& dice) {
  static constexpr std::array axes{&Cell::layer, &Cell::row, &Cell::column};
  cheat.cube.set_open(from, true);
  while (from != to) {
    const auto axis = dice.pick(axes);
    if (from.*axis == to.*axis) continue;
    from.*axis += from.*axis < to.*axis ? 1 : -1;
    cheat.cube.set_open(from, true);
    ++cheat.moves;
  }
}

/// A route with one illegal step, from a random cell to where `land` takes it.
template <typename Land>
Cheat leap(Dice& dice, Land land) {
  for (;;) {
    const Cell from = Cell::at(dice.below(cube_cells));
    const Cell to = land(from);
    if (!is_inside(to) || moves_between(from, to) < 2) continue;
    Cheat cheat{.cube = {}, .moves = 1};
    connect(cheat, entrance_cell, from, dice);
    connect(cheat, to, exit_cell, dice);
    return cheat;
  }
}

/// Two moves in one: a diagonal step, or a jump over a cell.
Cheat double_step(Dice& dice) {
  return leap(dice, [&](Cell from) {
    const Cell between = from + dice.pick(directions);
    return between + dice.pick(directions);
  });
}

/// Off one face and in at the opposite one, as with coordinates taken modulo 5.
Cheat step_round_the_cube(Dice& dice) {
  return leap(dice, [&](Cell from) {
    const Cell to = from + dice.pick(directions) + Cell{side, side, side};
    return Cell{to.layer % side, to.row % side, to.column % side};
  });
}

/// Off the end of one row or layer and into the next, as in a flat array.
Cheat step_into_the_next_line(Dice& dice) {
  return leap(dice, [&](Cell from) { return Cell::at((from + dice.pick(directions)).index()); });
}

Cheat wrong_corner(Dice& dice) {
  Cheat cheat{.cube = {}, .moves = 0};
  const int corner = dice.between(1, 7);  // The exit is corner 0.
  connect(cheat, entrance_cell, under_symmetry(exit_cell, corner), dice);
  return cheat;
}

}  // namespace

Cheat random_cheat(int kind, Dice& dice) {
  static constexpr std::array<Cheat (*)(Dice&), cheat_kinds> kinds{
      blocked_end, blocked_end,  one_blocked_cell,    flipped_plate,          plate_used_twice,
      double_step, wrong_corner, step_round_the_cube, step_into_the_next_line};
  return kinds.at(kind)(dice);
}

}  // namespace mazecheck
