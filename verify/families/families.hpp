// The registry of families, each a way of drawing puzzles.
#pragma once

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>

#include <span>
#include <string_view>

#include "props/checks/case.hpp"

namespace mazecheck {

struct Family {
  std::string_view name;
  std::string_view description;
  /// Whether a naive program solves its puzzles quickly.
  bool cheap;
  /// Such a family keeps what the solver finds interesting, so it is never used to check the
  /// solver. It draws puzzles as they are to be given. The others draw cubes, which are then
  /// scrambled.
  bool uses_solver;
  rc::Gen<Cube> cubes;
};

std::span<const Family> families();

/// `planted::any()` and `planted::sparse()`, which mix the families that do not use the solver.
const Family& planted_mix();
const Family& sparse_mix();

/// Whose turn it is. The cheap families go round once before the others join in.
const Family& family_in_turn(std::int64_t index);

/// Generated case number `index` of a run. It depends on nothing but the arguments: RapidCheck's
/// runner is not involved, so neither is RC_PARAMS.
Case generate(const Family& family, std::uint64_t seed, std::int64_t index);

}  // namespace mazecheck
