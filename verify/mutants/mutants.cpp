#include "verify/mutants/mutants.hpp"

#include <algorithm>

#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

Mutant mutant_of(const Mistake& mistake, Recipe recipe) {
  mistake.edit(recipe);
  return {mistake, RecipeSolver(std::move(recipe))};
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
    const std::vector<Mistake> ways = organisations();
    for (const Mistake& mistake : mistakes()) {
      if (mistake.kind == Mistake::Kind::harmless) continue;
      for (const Mistake& way : ways) {
        Recipe recipe;
        way.edit(recipe);
        Mutant& mutant = list.emplace_back(mutant_of(mistake, recipe));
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
