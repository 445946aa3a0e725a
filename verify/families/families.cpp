#include "verify/families/families.hpp"

#include <algorithm>

#include "props/generators/arguments.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/searched.hpp"

namespace mazecheck {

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
