// The families of puzzles on which the solver is checked, each with a generator of its own. None
// here calls the solver, so it has no say in its own test data. None uses `*gen`, so several
// threads may draw from them at once.
#pragma once

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/shrinkable/Create.h>

#include <span>
#include <string_view>

#include "props/puzzles/edits.hpp"

namespace mazecheck {

/// A puzzle, and the stacking in which the generator planted a route by opening its cells. They
/// shrink together. Any stacking bounds the answer, so a wrong one here can hide a bug but cannot
/// accuse a correct solver.
struct Planted {
  Puzzle puzzle;
  Stacking stacking = as_given;
};

/// A way of drawing puzzles.
struct Family {
  std::string_view name;
  rc::Gen<Planted> puzzles;
  /// Its share of `planted_mix`. It is larger for a family that catches more bugs per second.
  int weight = 0;
  /// Whether a naive program solves its puzzles quickly.
  bool cheap = false;
  std::string_view description{};
  /// True for those in verify/families, which plant no route.
  bool uses_solver = false;
};

std::span<const Family> planted_families();

/// All of them, each by its weight.
const Family& planted_mix();
/// Those with few open cells, on which the reference can afford to try every stacking.
const Family& sparse_mix();

/// A generator from a construction that takes many random steps. It ignores RapidCheck's size,
/// since a puzzle has only one size and scaled draws would skew it.
template <typename Draw>
rc::Gen<std::invoke_result_t<Draw, Random&>> drawn(Draw draw) {
  return [draw](rc::Random source, int /*size*/) {
    Random random(source.next());
    return rc::shrinkable::just(draw(random));
  };
}

/// Puzzle number `index` of a run. It depends on nothing but the arguments.
Planted generate(const Family& family, std::uint64_t seed, std::int64_t index);

}  // namespace mazecheck
