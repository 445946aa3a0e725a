#include "verify/families/families.hpp"

#include <algorithm>

#include "props/generators/planted.hpp"
#include "verify/families/searched.hpp"

namespace mazecheck {
namespace {

constexpr bool cheap = true;
constexpr bool costly = false;

Family built(std::string_view name, bool is_cheap, rc::Gen<Cube> cubes, std::string_view what) {
  return {name, what, is_cheap, false, std::move(cubes)};
}

Family searched(std::string_view name, bool is_cheap, Puzzle (*draw)(Random&),
                std::string_view what) {
  return {name, what, is_cheap, true, planted::drawn(draw)};
}

}  // namespace

std::span<const Family> families() {
  // The cheap families come first.
  // clang-format off
  static const std::vector<Family> all{
      searched("winding", cheap, draw_winding, "a planted route that needs every direction"),
      searched("near-miss", cheap, draw_near_miss, "unsolvable or longer by exactly one broken rule"),
      searched("needle", cheap, draw_needle, "only one stacking and its reverse are best"),
      searched("decoy", cheap, draw_decoy, "the first stacking is two moves worse than the best"),
      searched("twins", cheap, draw_twins, "equal, mirrored or symmetric plates that the answer depends on"),
      searched("loops", cheap, draw_loops, "several ways of different length through the best cube"),
      searched("neighbours", cheap, draw_neighbours, "turning an end of the best stacking gives a longer route"),
      searched("long", cheap, draw_long, "long answers, from search and from changing the corpus"),
      searched("orbits", cheap, draw_orbit, "a route that needs one cell or move in all its symmetric copies"),
      searched("palindromes", cheap, draw_palindrome, "a route that is its own reverse, so that a program meets it only once"),
      searched("forks", cheap, draw_forks, "forks at which A* or a depth-first search goes wrong in every copy"),
      searched("crossings", cheap, draw_crossing, "the best cube has a longer route on another diagonal"),
      searched("lookalikes", cheap, draw_lookalikes, "several plates that only seem equal or symmetric"),
      built("alike", cheap, planted::alike(), "plates that are equal, symmetric or nearly so, in any combination"),
      built("moves", cheap, planted::moves(), "routes through each move that a route can make"),
      built("detours", cheap, planted::detours(), "long detours inside one or two layers"),
      built("rivals", cheap, planted::rivals(), "two routes of nearly the same length, in different stackings"),
      built("broken", cheap, planted::broken(), "a route with one illegal step, most often unsolvable"),
      searched("variants", costly, draw_variant, "corpus puzzles mirrored, rerouted, padded and scrambled"),
      built("roomy", costly, planted::roomy(), "no straight way, but many stackings that begin and end well"),
      built("extremes", costly, planted::extremes(), "variations on the longest, roomiest and most alike cubes known"),
      built("uniform", costly, planted::uniform(), "one density, most often where the answer is in doubt"),
      built("uneven", costly, planted::uneven(), "plates of very different density, full and empty ones too"),
      searched("dense", costly, draw_dense, "what costs naive programs the most, solvable and not"),
  };
  // clang-format on
  return all;
}

const Family& planted_mix() {
  static const Family mix = built("planted", costly, planted::any(), "");
  return mix;
}

const Family& sparse_mix() {
  static const Family mix = built("planted", cheap, planted::sparse(), "");
  return mix;
}

const Family& family_in_turn(std::int64_t index) {
  static const std::int64_t cheap_count = std::ranges::count(families(), true, &Family::cheap);
  return families()[index < cheap_count ? index : (index - cheap_count) % std::ssize(families())];
}

Case generate(const Family& family, std::uint64_t seed, std::int64_t index) {
  const Cube cube =
      family.cubes(rc::Random({seed, static_cast<std::uint64_t>(index), 0, 0})).value();
  Random random(Random(Random(seed).next() + index).next());
  const Variation variation = random_variation(Random(random.next()));
  if (family.uses_solver) return case_of(cube, variation);
  const Stacking planted = random_stacking(random);
  return {unstacked(cube, planted), planted, variation};
}

}  // namespace mazecheck
