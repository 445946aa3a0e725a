#include "props/puzzles/near_misses.hpp"

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

NearMiss honest(Random& random) {
  const int detour = random.below(10);
  const Route snake = wandering_snake(all_cells, detour, random);
  return {cube_of(snake), moves_of(snake)};
}

NearMiss blocked_end(Random& random) {
  NearMiss near_miss = honest(random);
  near_miss.cube.set_open(random.percent(50) ? entrance_cell : exit_cell, false);
  return near_miss;
}

NearMiss one_blocked_cell(Random& random) {
  NearMiss near_miss = honest(random);
  near_miss.cube.set_open(random.pick(cells_that_are(true, near_miss.cube)), false);
  return near_miss;
}

NearMiss flipped_plate(Random& random) {
  NearMiss near_miss = honest(random);
  Plate& plate = near_miss.cube.plates[random.below(side)];
  plate = mirrored(plate);
  return near_miss;
}

NearMiss plate_used_twice(Random& random) {
  NearMiss near_miss = honest(random);
  const int kept = random.below(side);
  const int dropped = (kept + random.between(1, side - 1)) % side;
  near_miss.cube.plates[kept] |= turned(near_miss.cube.plates[dropped], random.below(turn_count));
  near_miss.cube.plates[dropped] = random_plate(random, 8);
  return near_miss;
}

/// Opens a random direct way between two cells, and counts its moves.
void connect(NearMiss& near_miss, Cell from, Cell to, Random& random) {
  static constexpr std::array axes{&Cell::layer, &Cell::row, &Cell::column};
  near_miss.cube.set_open(from, true);
  while (from != to) {
    const auto axis = random.pick(axes);
    if (from.*axis == to.*axis) continue;
    from.*axis += from.*axis < to.*axis ? 1 : -1;
    near_miss.cube.set_open(from, true);
    ++near_miss.moves;
  }
}

/// A route with one illegal step, from a random cell to where `land` takes it.
template <typename Land>
NearMiss leap(Random& random, Land land) {
  for (;;) {
    const Cell from = Cell::at(random.below(cube_cells));
    const Cell to = land(from);
    if (!is_inside(to) || moves_between(from, to) < 2) continue;
    NearMiss near_miss{.cube = {}, .moves = 1};
    connect(near_miss, entrance_cell, from, random);
    connect(near_miss, to, exit_cell, random);
    return near_miss;
  }
}

/// Two moves in one: a diagonal step, or a jump over a cell.
NearMiss double_step(Random& random) {
  return leap(random, [&](Cell from) {
    const Cell between = from + random.pick(directions);
    return between + random.pick(directions);
  });
}

/// Off one face and in at the opposite one, as with coordinates taken modulo 5.
NearMiss step_round_the_cube(Random& random) {
  return leap(random, [&](Cell from) {
    const Cell to = from + random.pick(directions) + Cell{side, side, side};
    return Cell{to.layer % side, to.row % side, to.column % side};
  });
}

/// Off the end of one row or layer and into the next, as in a flat array.
NearMiss step_into_the_next_line(Random& random) {
  return leap(random,
              [&](Cell from) { return Cell::at((from + random.pick(directions)).index()); });
}

NearMiss wrong_corner(Random& random) {
  NearMiss near_miss{.cube = {}, .moves = 0};
  const int corner = random.between(1, 7);  // Symmetry 0 would leave the exit in place.
  connect(near_miss, entrance_cell, under_symmetry(exit_cell, corner), random);
  return near_miss;
}

}  // namespace

NearMiss random_near_miss(int kind, Random& random) {
  static constexpr std::array<NearMiss (*)(Random&), near_miss_kinds> kinds{
      blocked_end, blocked_end,  one_blocked_cell,    flipped_plate,          plate_used_twice,
      double_step, wrong_corner, step_round_the_cube, step_into_the_next_line};
  return kinds.at(kind)(random);
}

}  // namespace mazecheck
