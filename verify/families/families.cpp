#include "verify/families/families.hpp"

#include <algorithm>

#include "props/generators/arguments.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/searched.hpp"

namespace mazecheck {
namespace {

Family searched(std::string_view name, bool is_cheap, Puzzle (*draw)(Random&),
                std::string_view description) {
  const auto unplanted = [draw](Random& random) { return Planted{draw(random)}; };
  return {name, drawn(unplanted), 0, is_cheap, description, true};
}

std::vector<Family> searched_families() {
  constexpr bool cheap = true;
  constexpr bool costly = false;
  // clang-format off
  return {
      searched("winding", cheap, draw_winding, "a planted route that needs every direction"),
      searched("near-miss", cheap, draw_near_miss, "unsolvable or longer by exactly one broken rule"),
      searched("needle", cheap, draw_needle, "only one stacking and its reverse are best"),
      searched("decoy", cheap, draw_decoy, "the first stacking is two moves worse than the best"),
      searched("rivals", cheap, draw_rivals, "two routes of nearly the same length, in different stackings"),
      searched("twins", cheap, draw_twins, "equal, mirrored or symmetric plates that the answer depends on"),
      searched("loops", cheap, draw_loops, "several ways of different length through the best cube"),
      searched("neighbours", cheap, draw_neighbours, "turning an end of the best stacking gives a longer route"),
      searched("long", cheap, draw_long, "long answers, from search and from changing the corpus"),
      searched("orbits", cheap, draw_orbit, "a route that needs one cell or move in all its symmetric copies"),
      searched("palindromes", cheap, draw_palindrome, "a route that is its own reverse, so that a program meets it only once"),
      searched("forks", cheap, draw_forks, "forks at which A* or a depth-first search goes wrong in every copy"),
      searched("crossings", cheap, draw_crossing, "the best cube has a longer route on another diagonal"),
      searched("lookalikes", cheap, draw_lookalikes, "several plates that only seem equal or symmetric"),
      searched("variants", costly, draw_variant, "corpus puzzles mirrored, rerouted, padded and scrambled"),
      searched("dense", costly, draw_dense, "what costs naive programs the most, solvable and not"),
  };
  // clang-format on
}

}  // namespace

std::span<const Family> families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> both = searched_families();
    both.insert(both.end(), planted_families().begin(), planted_families().end());
    std::ranges::stable_partition(both, &Family::cheap);
    return both;
  }();
  return all;
}

// <mazecheck/props/rapidcheck.hpp> declares this. It needs GoogleTest, and so is not included.
rc::Gen<Puzzle> puzzles(std::string_view name) {
  const Family& family = name.empty() ? planted_mix() : named(families(), name, "family");
  return detail::shrinking(
      rc::gen::map(family.puzzles, [](const Planted& planted) { return planted.puzzle; }));
}

const Family& family_in_turn(std::int64_t index) {
  static const std::int64_t cheap_count = std::ranges::count(families(), true, &Family::cheap);
  return families()[index < cheap_count ? index : (index - cheap_count) % std::ssize(families())];
}

}  // namespace mazecheck
