#include "verify/mutants/mutants.hpp"

#include <algorithm>

#include "props/puzzles/named.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

Mutant mutant_of(const Mistake& mistake, bool is_wrong) {
  Recipe recipe;
  mistake.edit(recipe);
  return {mistake.name, mistake.description, is_wrong, RecipeSolver(std::move(recipe))};
}

/// Each is right. The first meets the best route twice, and the others eight times, twice and once.
std::vector<Mistake> organisations() {
  return {{"one-diagonal", "on one diagonal", [](Recipe&) {}},
          {"four-diagonals", "on four diagonals", try_four_diagonals},
          {"fixed-floor", "on four diagonals with the floor never turned",
           [](Recipe& r) {
             try_four_diagonals(r);
             r.skips.emplace_back([](const Attempt& a) { return a.turns[0] != 0; });
           }},
          {"half-the-orders", "on one of each order and its reverse", [](Recipe& r) {
             r.skips.emplace_back([](const Attempt& a) { return a.order[0] > a.order[4]; });
           }}};
}

}  // namespace

std::span<const Mutant> mutants() {
  static const std::vector<Mutant> all = [] {
    std::vector<Mutant> list;
    for (const Mistake& mistake : named_mistakes()) list.push_back(mutant_of(mistake, true));
    for (const Mistake& mistake : harmless_habits()) list.push_back(mutant_of(mistake, false));
    return list;
  }();
  return all;
}

std::span<const Mutant> mutant_product() {
  static const std::vector<Mutant> all = [] {
    std::vector<Mutant> list;
    const auto cross = [&](const std::vector<Mistake>& mistakes, bool is_judged_by_copies,
                           bool is_swept) {
      for (const Mistake& mistake : mistakes) {
        for (const Mistake& way : organisations()) {
          Recipe recipe;
          way.edit(recipe);
          mistake.edit(recipe);
          list.push_back({mistake.name + '@' + way.name,
                          mistake.description + ", " + way.description, true,
                          RecipeSolver(std::move(recipe)), is_judged_by_copies, is_swept});
        }
      }
    };
    cross(named_mistakes(), false, false);
    cross(loop_mistakes(), false, false);
    cross(other_searches(), true, false);
    cross(swept_mistakes(), true, true);
    return list;
  }();
  return all;
}

const Mutant& mutant_named(std::string_view name) {
  if (name.find('@') != std::string_view::npos) {
    const auto found = std::ranges::find(mutant_product(), name, &Mutant::name);
    if (found != mutant_product().end()) return *found;
  }
  return named(mutants(), name, "mutant");
}

Suspect suspect_from(const Mutant& mutant) {
  Suspect suspect = suspect_from([&mutant](const Puzzle& puzzle) { return mutant.answer(puzzle); });
  suspect.name = "mutant " + mutant.name;
  return suspect;
}

}  // namespace mazecheck
