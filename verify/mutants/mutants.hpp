// Mutants: solvers with one believable mistake each, by which the harness is measured, and solvers
// that only look wrong, which it must not accuse.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <span>

#include "verify/mutants/mistakes.hpp"

namespace mazecheck {

struct Mutant : Mistake {
  RecipeSolver answer;
  /// In the product this is only presumed, since the way a program is organised can mask a mistake.
  bool is_wrong = kind != Kind::harmless;
};

/// Those that `verify --list` shows: each listed or harmless mistake, on one diagonal.
std::span<const Mutant> mutants();

/// Every mistake but the harmless ones, in each of four right ways to organise the search. A name
/// reads MISTAKE@ORGANISATION.
std::span<const Mutant> mutant_product();

/// From either list. Throws std::invalid_argument.
const Mutant& mutant_named(std::string_view name);

Suspect suspect_from(const Mutant& mutant);

}  // namespace mazecheck
