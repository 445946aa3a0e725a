// The families on which the solver is checked. None calls the solver, so it has no say in its own
// test data. None uses `*gen`, so several threads may draw from them at once.
#pragma once

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>

#include <span>
#include <string_view>

#include "props/checks/case.hpp"

namespace mazecheck {

/// A way of drawing puzzles.
struct Family {
  std::string_view name;
  /// Each lies in the stacking in which its route was planted. `generate` scrambles it.
  rc::Gen<Cube> cubes;
  /// Its share of `planted_mix`, by what it catches for what it costs.
  int weight = 0;
  /// Whether a naive program solves its puzzles quickly.
  bool cheap = false;
  std::string_view description{};
  /// True for those in verify/families, whose puzzles come scrambled already.
  bool uses_solver = false;
};

std::span<const Family> planted_families();

/// All of them, each by its weight.
const Family& planted_mix();
/// Those with few open cells, on which the reference can afford to try every stacking.
const Family& sparse_mix();

/// A generator from a construction that takes many random steps. It ignores RapidCheck's size,
/// since a puzzle has only one size and scaled draws would skew it.
rc::Gen<Cube> drawn(Cube (*draw)(Random&));

/// Case number `index` of a run. It depends on nothing but the arguments.
Case generate(const Family& family, std::uint64_t seed, std::int64_t index);

}  // namespace mazecheck
