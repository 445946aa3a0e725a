// The types of the properties' arguments, beyond the public ones: how each is drawn and shown.
#pragma once

#include <mazecheck/props/rapidcheck.hpp>

namespace mazecheck {

/// What the properties are checked on: the solver once for each SIMD target. The test that each
/// property can fail links a wrong solver here.
const std::vector<Suspect>& solvers_under_test();

/// One of those. If it crashes, the puzzle that it was given is printed.
struct Solver {
  const Suspect* suspect;

  [[nodiscard]] Solution solve(const Puzzle& puzzle) const;
  [[nodiscard]] int answer(const Puzzle& puzzle) const { return solve(puzzle).answer; }
  [[nodiscard]] int distance(const Cube& cube, Cell corner) const;
  [[nodiscard]] Puzzle write_and_read(const Puzzle& puzzle) const;
};

/// A cube in the stacking in which its route was planted.
struct PlantedCube : Cube {};
/// A puzzle on which the reference can afford to try every stacking.
struct SparsePuzzle : Puzzle {};
struct Corner : Cell {};

std::ostream& operator<<(std::ostream& out, const Solver& solver);
std::ostream& operator<<(std::ostream& out, const Corner& corner);

/// 0 to `count` - 1, all equally likely whatever RapidCheck's size.
rc::Gen<int> any_below(int count);

/// The label under which an answer is counted in a property's distribution.
std::string length_class(int answer);

}  // namespace mazecheck

namespace rc {

template <>
struct Arbitrary<mazecheck::Solver> {
  static Gen<mazecheck::Solver> arbitrary();
};
template <>
struct Arbitrary<mazecheck::PlantedCube> {
  static Gen<mazecheck::PlantedCube> arbitrary();
};
template <>
struct Arbitrary<mazecheck::SparsePuzzle> {
  static Gen<mazecheck::SparsePuzzle> arbitrary();
};
template <>
struct Arbitrary<mazecheck::Corner> {
  static Gen<mazecheck::Corner> arbitrary();
};

}  // namespace rc
