#include "props/puzzles/planting.hpp"

#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

/// The plate's four turns as the first four layers of one set, so that one search covers them all.
CellSet in_four_turns(Plate plate) {
  static constexpr auto turns_of_cell = [] {
    std::array<CellSet, plate_cells> table{};
    for (int cell = 0; cell < plate_cells; ++cell) {
      const Plate one = Plate{1} << cell;
      table[cell] = set_of(Cube{{one, turned(one, 1), turned(one, 2), turned(one, 3)}});
    }
    return table;
  }();
  CellSet cells = 0;
  for (; plate != 0; plate &= plate - 1) cells |= turns_of_cell[std::countr_zero(plate)];
  return cells;
}

/// The cells that moves south and east reach from `starts`, in any layer of `open`.
Plate reached_straight(Plate starts, CellSet open) {
  CellSet cells = in_every_layer(starts) & open;
  for (CellSet before = 0; cells != before;) {
    before = cells;
    cells |= cells << 1 & open & not_west;
    cells |= cells << side & open & not_north;
  }
  Plate reached = 0;
  for (const Plate plate : cube_of(cells).plates) reached |= plate;
  return reached;
}

/// The copies may be turned or mirrored. Every combination occurs.
Cube with_equal_plates(Cube cube, Random& random) {
  const int groups = random.between(1, side);
  const int ways = random.pick(std::array{1, 1, turn_count, 2 * turn_count});
  std::array<int, side> group{};
  std::array<int, side> way{};
  for (int layer = 0; layer < side; ++layer) {
    group[layer] = random.below(groups);
    way[layer] = random.below(ways);
  }
  const Order layers = random_order(random);
  group[layers[0]] = group[layers[1]];

  // The plates of a group all become the union of what each of them needs.
  std::array<Plate, side> shapes{};
  for (int layer = 0; layer < side; ++layer) {
    shapes[group[layer]] |= taken_back(cube.plates[layer], way[layer]);
  }
  for (int layer = 0; layer < side; ++layer) {
    cube.plates[layer] = laid(shapes[group[layer]], way[layer]);
  }
  return cube;
}

/// Some plates, or all five, look the same after a half turn, a quarter turn or a mirroring.
Cube with_symmetric_plates(Cube cube, Random& random) {
  // A solver may take a shortcut only if all five plates have the same symmetry.
  const int chance = random.pick(std::array{30, 100});
  const bool is_shared = random.percent(75);
  int way = random.between(1, 7);
  for (Plate& plate : cube.plates) {
    if (!is_shared) way = random.between(1, 7);
    if (!random.percent(chance)) continue;
    for (int times = 1; times < turn_count; ++times) plate |= laid(plate, way);
  }
  return cube;
}

}  // namespace

bool has_straight_way(const Puzzle& puzzle) {
  std::array<CellSet, side> all_turns{};
  std::ranges::transform(puzzle.plates, all_turns.begin(), in_four_turns);
  // For each pair of plates, as a bit mask: the cells of the second layer that a straight way can
  // reach, with that pair as the two bottom layers.
  std::array<Plate, 1 << side> reach{};
  for (int floor = 0; floor < side; ++floor) {
    const Plate on_floor = reached_straight(1, all_turns[floor]);
    for (int next = 0; next < side && on_floor != 0; ++next) {
      if (next == floor) continue;
      reach[1 << floor | 1 << next] |= reached_straight(on_floor, all_turns[next]);
    }
  }
  // A straight way walked backwards is one too. So `reach`, after a half turn, also gives the cells
  // of the fourth layer from which the top two plates lead straight to the exit.
  for (unsigned top = 1; top < reach.size(); ++top) {
    const Plate onward = cube_of(in_four_turns(reach[top])).plates[2];
    for (int middle = 0; middle < side && onward != 0; ++middle) {
      const unsigned bottom = (reach.size() - 1) & ~top & ~(1U << middle);
      if (bottom > top || reach[bottom] == 0) continue;
      if ((reached_straight(reach[bottom], all_turns[middle]) & onward) != 0) return true;
    }
  }
  return false;
}

Cube edited_without_straight_way(Edit edit, const Cube& cube, Random& random) {
  Cube edited = edit(cube, random);
  for (int tries = 1; tries < 4 && has_straight_way(edited); ++tries) edited = edit(cube, random);
  return edited;
}

Cube straight_route(Random& random) { return cube_of(straight_snake(random)); }

Cube through_one_move(Random& random) {
  for (;;) {
    const Cell from = Cell::at(random.below(cube_cells));
    const Cell to = from + random.pick(directions);
    if (!is_inside(to)) continue;
    const std::optional<Route> snake = snake_through(from, to, random);
    if (snake && !has_straight_way(cube_of(*snake))) return cube_of(*snake);
  }
}

Cube winding_route(Random& random) {
  for (const int moves = random.between(8, 40);;) {
    const Cube cube = cube_of(wandering_snake(all_cells, moves, random));
    if (!has_straight_way(cube)) return cube;
  }
}

Cube long_detour(Random& random) {
  // Stacking the plates in reverse order brings the top layers to the bottom. So a detour that lies
  // higher than this would give no new puzzles.
  const int lowest = random.percent(70) ? 0 : random.between(1, 2);
  const int layers = random.percent(70) ? 2 : 1;
  const CellSet region = (set_of(layers * plate_cells) - 1) << (lowest * plate_cells);
  Route longest;
  for (int tries = 0; tries < 4; ++tries) {
    Route snake = wandering_snake(region, cube_cells, random);
    if (snake.size() > longest.size()) longest = std::move(snake);
  }
  return cube_of(longest);
}

Cube extreme_cube(Random& random) {
  const Cube cube = random.pick(extreme_cubes());
  return random.percent(50) ? cube : under_symmetry(cube, rows_for_columns);
}

Cube haystack_cube(Random& random) {
  Cube cube = random.pick(haystacks());
  if (random.percent(50)) cube = under_symmetry(cube, rows_for_columns);
  // The corners stay open, since they give so many stackings an entrance and an exit.
  const CellSet spare =
      set_of(cube) & ~set_of(cube_of(shortest_route(cube))) & ~in_every_layer(corner_cells);
  for (int count = random.between(1, 4); count > 0; --count) {
    cube.set_open(random_cell(spare, random), false);
  }
  return cube;
}

Cube with_alike_plates(Cube cube, Random& random) {
  const int kind = random.below(10);
  if (kind < 4) cube = with_symmetric_plates(cube, random);
  return kind > 2 ? with_equal_plates(cube, random) : cube;
}

Cube with_lone_cells(Cube cube, Random& random) {
  CellSet open = set_of(cube);
  const int chance = random.pick(std::array{15, 40, 80});
  for (int layer = 0; layer < side; ++layer) {
    const CellSet corners = CellSet{corner_cells} << (layer * plate_cells);
    if (random.percent(chance)) open |= corners & ~(random.percent(80) ? beside(open) : 0);
  }
  for (int tries = random.below(random.pick(std::array{15, 15, 40, 40, 200})); tries > 0; --tries) {
    open |= set_of(random.below(cube_cells)) & ~beside(open);
  }
  return cube_of(open);
}

Cube with_noise(Cube cube, Random& random) {
  for (int count = random.between(1, 12); count > 0; --count) {
    cube.set_open(Cell::at(random.below(cube_cells)), true);
  }
  return cube;
}

Cube with_new_stretch(Cube cube, Random& random) {
  const Route route = shortest_route(cube);
  const std::optional<Route> changed =
      route.empty() ? straight_snake(random) : rerouted(route, random);
  if (!changed) return cube;
  return cube_of((set_of(cube) & ~set_of(cube_of(route))) | set_of(cube_of(*changed)));
}

Cube with_other_forks(Cube cube, Random& random) {
  const int kind = random.below(4);
  if (kind == 0) return with_new_stretch(cube, random);
  if (kind == 1) return overlaid(cube, with_new_stretch(cube, random));
  return kind == 2 ? with_flips(cube, random)
                   : with_cell(cube, random_cell(set_of(cube), random), false);
}

}  // namespace mazecheck
