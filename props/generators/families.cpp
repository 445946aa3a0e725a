#include "props/generators/families.hpp"

#include <rapidcheck.h>

#include "props/puzzles/near_misses.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

/// Draws cubes that are not yet scrambled: the planted route runs through them as they are.
using Cubes = rc::Gen<Cube>;

rc::Gen<Random> any_random() {
  return drawn([](Random& random) { return random; });
}

/// `cubes | edit` applies the edit to each cube. It tries again a few times if the result has a
/// route of 12 moves in some stacking.
Cubes operator|(Cubes cubes, Edit edit) {
  return rc::gen::apply(
      [edit](Cube cube, Random random) { return edited_without_straight_way(edit, cube, random); },
      std::move(cubes), any_random());
}

Cubes mix(std::initializer_list<std::pair<std::size_t, Cubes>> weighted) {
  return rc::gen::weightedOneOf(weighted);
}

/// Turns and reorders the plates of each cube at random.
rc::Gen<Planted> scrambling(Cubes cubes) {
  return [cubes = std::move(cubes)](rc::Random source, int /*size*/) {
    const Cube cube = cubes(source.split()).value();
    Random random(source.next());
    const Stacking stacking = random_stacking(random);
    return rc::shrinkable::just(Planted{unstacked(cube, stacking), stacking});
  };
}

Cubes routes() { return mix({{3, drawn(through_one_move)}, {2, drawn(winding_route)}}); }

Cubes near_misses() {
  return drawn(
      [](Random& random) { return random_near_miss(random.below(near_miss_kinds), random).cube; });
}

// The families. Each is one function here, and one line in `planted_families`.

Cubes moves() {
  return mix({{1, drawn(straight_route)}, {6, routes()}, {3, routes() | with_noise}});
}

Cubes detours() { return mix({{3, drawn(long_detour)}, {1, drawn(long_detour) | with_noise}}); }

Cubes alike() {
  return mix({{4, routes() | with_alike_plates},
              {1, routes() | with_lone_cells | with_alike_plates},
              {1, drawn(straight_route) | with_alike_plates}});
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

Cubes haystack() { return drawn(haystack_cube); }

Planted of_any_family(Random& random) {
  const Family& family =
      random.pick_by_weight(planted_families(), [](const Family& one) { return one.weight; });
  return family.puzzles(rc::Random(random.next())).value();
}

constexpr bool cheap = true;
constexpr bool costly = false;

}  // namespace

std::span<const Family> planted_families() {
  // clang-format off
  static const std::vector<Family> all{
      {"alike", scrambling(alike()), 24, cheap, "plates that are equal or symmetric, in any combination"},
      {"moves", scrambling(moves()), 18, cheap, "routes through each move that a route can make"},
      {"detours", scrambling(detours()), 5, cheap, "long detours inside one or two layers"},
      {"broken", scrambling(broken()), 8, cheap, "a route with one illegal step, most often unsolvable"},
      {"roomy", scrambling(roomy()), 10, costly, "no straight way, but many stackings that begin and end well"},
      {"extremes", scrambling(extremes()), 18, costly, "variations on the longest, roomiest and most alike cubes known"},
      {"haystack", scrambling(haystack()), 1, costly, "one best stacking among tens of thousands that look promising"},
      {"uniform", scrambling(uniform()), 5, costly, "one density, most often where the answer is in doubt"},
      {"uneven", scrambling(uneven()), 2, costly, "plates of very different density, full and empty ones too"},
  };
  // clang-format on
  return all;
}

const Family& planted_mix() {
  static const Family all{"planted", drawn(of_any_family)};
  return all;
}

const Family& sparse_mix() {
  static const Family sparse{"sparse planted",
                             scrambling(mix({{3, moves()},
                                             {1, detours()},
                                             {1, drawn(through_one_move) | with_alike_plates},
                                             {1, near_misses()}}))};
  return sparse;
}

Planted generate(const Family& family, std::uint64_t seed, std::int64_t index) {
  return family.puzzles(rc::Random({seed, static_cast<std::uint64_t>(index), 0, 0})).value();
}

}  // namespace mazecheck
