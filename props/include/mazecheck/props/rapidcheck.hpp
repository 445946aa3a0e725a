// Write your own RapidCheck properties about puzzles:
//
//     RC_GTEST_PROP(MySolver, IgnoresTurns, (mazecheck::Puzzle puzzle, mazecheck::Turns turns)) {
//       RC_ASSERT(my_solver(turned(puzzle, turns)) == my_solver(puzzle));
//     }
//
// RapidCheck runs 100 cases by default, which miss most bugs: set RC_PARAMS="max_success=100000".
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <mazecheck/props/edits.hpp>
#include <mazecheck/props/suspect.hpp>
#include <ostream>
#include <string_view>

namespace mazecheck {

/// Generates and shrinks the puzzles of one family in `mazecheck verify --list`. With no name, it
/// uses the mix that tests the built-in solver. Throws std::invalid_argument for an unknown name.
rc::Gen<Puzzle> puzzles(std::string_view family = "");

namespace detail {
std::string side_by_side(const Puzzle& puzzle);
rc::Gen<Turns> any_turns();
rc::Gen<Order> any_order();
rc::Gen<Cell> any_cell();
}  // namespace detail

// RapidCheck and GoogleTest both print with these.

inline std::ostream& operator<<(std::ostream& out, const Puzzle& puzzle) {
  return out << detail::side_by_side(puzzle);
}

inline std::ostream& operator<<(std::ostream& out, const Cell& cell) {
  return out << "cell {" << cell.layer << ", " << cell.row << ", " << cell.column << '}';
}

// NOLINTBEGIN(readability-identifier-naming): RapidCheck's name.
inline void showValue(const Turns& turns, std::ostream& out) {
  rc::showCollection("turns {", "}", turns, out);
}
inline void showValue(const Order& order, std::ostream& out) {
  rc::showCollection("order {", "}", order, out);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace mazecheck

namespace rc {

template <>
struct Arbitrary<mazecheck::Puzzle> {
  static Gen<mazecheck::Puzzle> arbitrary() { return mazecheck::puzzles(); }
};
template <>
struct Arbitrary<mazecheck::Turns> {
  static Gen<mazecheck::Turns> arbitrary() { return mazecheck::detail::any_turns(); }
};
template <>
struct Arbitrary<mazecheck::Order> {
  static Gen<mazecheck::Order> arbitrary() { return mazecheck::detail::any_order(); }
};
template <>
struct Arbitrary<mazecheck::Cell> {
  static Gen<mazecheck::Cell> arbitrary() { return mazecheck::detail::any_cell(); }
};

}  // namespace rc
