#include "props/generators/planted.hpp"

#include <rapidcheck.h>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/near_misses.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck::planted {
namespace {

using Cubes = rc::Gen<Cube>;

rc::Gen<Random> random() {
  return
      [](rc::Random random, int /*size*/) { return rc::shrinkable::just(Random(random.next())); };
}

/// `cubes | edit` applies the edit to each cube.
Cubes operator|(Cubes cubes, Edit edit) {
  return rc::gen::apply(
      [edit](Cube cube, Random random) { return still_winding(edit, cube, random); },
      std::move(cubes), random());
}

Cubes mix(std::initializer_list<std::pair<std::size_t, Cubes>> weighted) {
  return rc::gen::weightedOneOf(weighted);
}

Cubes routes() { return mix({{3, drawn(through_one_move)}, {2, drawn(winding_route)}}); }

Cubes near_misses() {
  return drawn(
      [](Random& random) { return random_near_miss(random.below(near_miss_kinds), random).cube; });
}

}  // namespace

Cubes drawn(Cube (*draw)(Random&)) {
  return rc::gen::map(random(), [draw](Random random) { return draw(random); });
}

rc::Gen<Puzzle> scrambled(Cubes cubes) {
  return rc::gen::apply([](Cube cube, Random random) { return mazecheck::scrambled(cube, random); },
                        std::move(cubes), random());
}

Cubes moves() {
  return mix({{1, drawn(straight_route)}, {6, routes()}, {3, routes() | with_noise}});
}

Cubes detours() { return mix({{3, drawn(long_detour)}, {1, drawn(long_detour) | with_noise}}); }

Cubes alike() {
  return mix({{12, drawn(through_one_move) | with_alike_plates},
              {3, drawn(winding_route) | with_alike_plates},
              {3, drawn(through_one_move) | with_lone_cells | with_alike_plates},
              {1, drawn(straight_route) | with_alike_plates}});
}

Cubes rivals() {
  return mix({{3, routes() | with_rival},
              {3, routes() | with_rival | with_lone_cells},
              {2, drawn(straight_route) | with_rival | with_noise}});
}

Cubes roomy() {
  return mix({{4, routes() | with_lone_cells}, {1, routes() | with_noise | with_lone_cells}});
}

Cubes extremes() {
  const Cubes cubes = drawn(extreme_cube);
  return mix({{5, cubes},
              {3, cubes | with_new_stretch},
              {1, cubes | with_lone_cells},
              {2, cubes | with_noise},
              {2, cubes | with_alike_plates}});
}

Cubes broken() {
  return mix(
      {{2, near_misses()}, {1, near_misses() | with_noise}, {1, near_misses() | with_lone_cells}});
}

Cubes uniform() {
  return drawn([](Random& random) {
    // Between 22% and 38% open, the answer is most in doubt.
    const int percent_open = random.percent(70) ? random.between(22, 38) : random.between(0, 100);
    return random_puzzle(random, percent_open);
  });
}

Cubes uneven() {
  return drawn([](Random& random) {
    static constexpr std::array densities{0, 5, 10, 10, 15, 15, 20, 20, 30, 30, 45, 70, 100};
    Cube cube;
    for (Plate& plate : cube.plates) plate = random_plate(random, random.pick(densities));
    return cube;
  });
}

Cubes sparse() {
  return mix({{3, moves()},
              {1, detours()},
              {2, routes() | with_alike_plates},
              {1, routes() | with_rival},
              {1, near_misses()}});
}

Cubes any() {
  return mix({{18, moves()},
              {5, detours()},
              {24, alike()},
              {10, rivals()},
              {10, roomy()},
              {18, extremes()},
              {8, broken()},
              {5, uniform()},
              {2, uneven()}});
}

}  // namespace mazecheck::planted
