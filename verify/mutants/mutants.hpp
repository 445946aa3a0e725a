// Mutants: solvers with one believable mistake each, by which the harness is measured, and solvers
// that only look wrong, which it must not accuse.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <span>
#include <string>

#include "verify/mutants/recipe.hpp"

namespace mazecheck {

struct Mutant {
  std::string name;
  /// Completes "it …".
  std::string description;
  /// In the product this is only presumed, since the way a program is organised can mask a mistake.
  bool is_wrong;
  RecipeSolver answer;
  /// Whether it can be judged on a puzzle's best stackings alone: it is wrong if it fails them all.
  bool is_judged_by_copies = false;
  /// Whether it is one of hundreds that differ only in a place: a move, a cell or a table entry.
  bool is_swept = false;
};

/// Those that `verify --list` names: each mistake on one diagonal, and the right ones.
std::span<const Mutant> mutants();

/// Every mistake, and every value of those with a parameter, crossed with each sound way to
/// organise the search. A name reads MISTAKE@ORGANISATION.
std::span<const Mutant> mutant_product();

/// From either list. Throws std::invalid_argument.
const Mutant& mutant_named(std::string_view name);

Suspect suspect_from(const Mutant& mutant);

}  // namespace mazecheck
