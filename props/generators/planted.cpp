#include "props/generators/planted.hpp"

#include <rapidcheck.h>

#include "props/puzzles/cheats.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck::planted {
namespace {

using Cubes = rc::Gen<Cube>;

rc::Gen<Dice> dice() {
  return [](rc::Random random, int /*size*/) { return rc::shrinkable::just(Dice(random.next())); };
}

/// `cubes | edit` applies the edit to each cube.
Cubes operator|(Cubes cubes, Edit edit) {
  return rc::gen::apply([edit](Cube cube, Dice dice) { return still_winding(edit, cube, dice); },
                        std::move(cubes), dice());
}

Cubes mix(std::initializer_list<std::pair<std::size_t, Cubes>> weighted) {
  return rc::gen::weightedOneOf(weighted);
}

Cubes routes() { return mix({{3, drawn(through_one_move)}, {2, drawn(winding_route)}}); }

Cubes cheats() {
  return drawn([](Dice& dice) { return random_cheat(dice.below(cheat_kinds), dice).cube; });
}

}  // namespace

Cubes drawn(Cube (*draw)(Dice&)) {
  return rc::gen::map(dice(), [draw](Dice dice) { return draw(dice); });
}

rc::Gen<Puzzle> scrambled(Cubes cubes) {
  return rc::gen::apply([](Cube cube, Dice dice) { return mazecheck::scrambled(cube, dice); },
                        std::move(cubes), dice());
}

Cubes moves() {
  return mix({{1, drawn(straight_route)}, {6, routes()}, {3, routes() | with_noise}});
}

Cubes detours() { return mix({{3, drawn(long_detour)}, {1, drawn(long_detour) | with_noise}}); }

Cubes alike() {
  return mix({{12, drawn(through_one_move) | with_alike_plates},
              {3, drawn(winding_route) | with_alike_plates},
              {3, drawn(through_one_move) | with_room | with_alike_plates},
              {1, drawn(straight_route) | with_alike_plates}});
}

Cubes rivals() {
  return mix({{3, routes() | with_rival},
              {3, routes() | with_rival | with_room},
              {2, drawn(straight_route) | with_rival | with_noise}});
}

Cubes roomy() { return mix({{4, routes() | with_room}, {1, routes() | with_noise | with_room}}); }

Cubes extremes() {
  const Cubes cubes = drawn(extreme_cube);
  return mix({{5, cubes},
              {3, cubes | with_new_stretch},
              {1, cubes | with_room},
              {2, cubes | with_noise},
              {2, cubes | with_alike_plates}});
}

Cubes broken() {
  return mix({{2, cheats()}, {1, cheats() | with_noise}, {1, cheats() | with_room}});
}

Cubes uniform() {
  return drawn([](Dice& dice) {
    // Between 22% and 38% open, the answer is most in doubt.
    const int percent_open = dice.percent(70) ? dice.between(22, 38) : dice.between(0, 100);
    return random_puzzle(dice, percent_open);
  });
}

Cubes uneven() {
  return drawn([](Dice& dice) {
    static constexpr std::array densities{0, 5, 10, 10, 15, 15, 20, 20, 30, 30, 45, 70, 100};
    Cube cube;
    for (Plate& plate : cube.plates) plate = random_plate(dice, dice.pick(densities));
    return cube;
  });
}

Cubes sparse() {
  return mix({{3, moves()},
              {1, detours()},
              {2, routes() | with_alike_plates},
              {1, routes() | with_rival},
              {1, cheats()}});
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
