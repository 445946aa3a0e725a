// The registry of properties. The tests, `verify`, the fuzz targets and the mutant score use it.
#pragma once

#include <span>

#include "props/checks/trial.hpp"
#include "props/puzzles/dice.hpp"

namespace mazecheck {

/// What a check costs beyond the suspect's own runs.
enum class Cost : std::uint8_t {
  none,
  oracle,           // One call of the oracle.
  reference_cubes,  // The reference on single cubes.
  reference_twice,  // Twice the reference on a whole puzzle: give it sparse ones.
};

struct Property {
  std::string_view name;
  std::string_view claim;
  Question needs;
  Cost cost;
  /// How many cases one check counts for: the suspect's runs on whole puzzles, and at least one.
  int runs;
  /// Its share of the generated cases.
  int weight;
  void (*check)(Trial&, const Puzzle&, Dice&);

  /// A check's random choices depend on the puzzle alone, so that a saved puzzle replays them.
  [[nodiscard]] std::optional<Finding> try_on(Trial& trial, const Puzzle& puzzle) const;
  [[nodiscard]] bool is_served_by(const Suspect& suspect) const;
};

std::span<const Property> properties();

/// The property that puts `question` once and checks the reply directly.
const Property& direct_check(Question question);

}  // namespace mazecheck
