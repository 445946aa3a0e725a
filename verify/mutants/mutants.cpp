#include "verify/mutants/mutants.hpp"

#include <algorithm>

#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

struct Organisation {
  std::string name;
  std::string description;
  Recipe recipe{};
};

/// They meet the best route twice, eight times, twice and once.
std::array<Organisation, 4> organisations() {
  Recipe four_diagonals;
  try_four_diagonals(four_diagonals);
  Recipe fixed_floor = four_diagonals;
  fixed_floor.skips.emplace_back([](const Attempt& a) { return a.turns[0] != 0; });
  Recipe half_the_orders;
  half_the_orders.skips.emplace_back([](const Attempt& a) { return a.order[0] > a.order[4]; });
  return {{{"one-diagonal", "on one diagonal"},
           {"four-diagonals", "on four diagonals", four_diagonals},
           {"fixed-floor", "on four diagonals with the floor never turned", fixed_floor},
           {"half-the-orders", "on one of each order and its reverse", half_the_orders}}};
}

Mutant mutant_of(const Mistake& mistake, Recipe recipe) {
  mistake.edit(recipe);
  return {mistake.name, mistake.description, mistake.kind != Mistake::Kind::harmless,
          RecipeSolver(std::move(recipe)), mistake.kind};
}

}  // namespace

std::span<const Mutant> mutants() {
  static const std::vector<Mutant> all = [] {
    std::vector<Mutant> list;
    for (const Mistake& mistake : mistakes()) {
      if (mistake.kind == Mistake::Kind::listed || mistake.kind == Mistake::Kind::harmless) {
        list.push_back(mutant_of(mistake, {}));
      }
    }
    return list;
  }();
  return all;
}

std::span<const Mutant> mutant_product() {
  static const std::vector<Mutant> all = [] {
    std::vector<Mutant> list;
    const std::array ways = organisations();
    for (const Mistake& mistake : mistakes()) {
      if (mistake.kind == Mistake::Kind::harmless) continue;
      for (const Organisation& way : ways) {
        Mutant& mutant = list.emplace_back(mutant_of(mistake, way.recipe));
        mutant.name += '@' + way.name;
        mutant.description += ", " + way.description;
      }
    }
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
