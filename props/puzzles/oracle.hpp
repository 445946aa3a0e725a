// The sources of right answers: wrappers that call the reference with the solver's types, and the
// two oracles that replies are compared with.
#pragma once

#include <functional>
#include <mazecheck/reference/reference.hpp>
#include <mazecheck/solver/solve.hpp>

namespace mazecheck {

reference::Plates to_reference(const Puzzle& puzzle);

/// Over all stackings and diagonals. It takes 50 ms for a sparse puzzle, and seconds for a dense
/// one.
int reference_answer(const Puzzle& puzzle);

/// Over all stackings, from one corner, which takes a quarter of that. Every corner gives the same.
int reference_answer_from(const Puzzle& puzzle, Cell corner);

/// Through one cube as it lies, which takes 2 µs.
int reference_distance(const Cube& cube, Cell corner = entrance_cell);

/// The solver's solution, confirmed by the reference. Throws std::logic_error if they disagree.
Solution confirmed_solution(const Puzzle& puzzle);

/// Why the stacking and route do not prove `solution.answer` reachable, or nothing if they do.
std::optional<std::string> route_problem(const Puzzle& puzzle, const Solution& solution);

inline bool has_legal_route(const Puzzle& puzzle, const Solution& solution) {
  return !route_problem(puzzle, solution);
}

/// Each driver picks one. Whichever it is, the reference confirms a failure before it is reported.
struct Oracle {
  /// Whether this oracle is the built-in solver. If so, it is quick enough to check every reply,
  /// and the built-in solver may help to choose the cases.
  bool trusts_solver;
  /// A best solution, found quickly. It tells which of a case's replies is the wrong one.
  std::function<Solution(const Puzzle&)> solve;
  /// The answer from one corner, which the property Agreement compares with.
  std::function<int(const Puzzle&, Cell corner)> answer =
      [solve = solve](const Puzzle& puzzle, Cell /*corner*/) { return solve(puzzle).answer; };
};

/// For checking the built-in solver. Its `solve` is `plain_solution`, and its `answer` is the
/// reference's.
Oracle reference_oracle();

/// For checking anything else. It is the built-in solver, which is thousands of times as fast.
Oracle solver_oracle();

}  // namespace mazecheck
