// The reference, asked in the solver's types.
#pragma once

#include <mazecheck/reference/reference.hpp>
#include <mazecheck/solver/solve.hpp>

namespace mazecheck {

reference::Plates to_reference(const Puzzle& puzzle);

/// Over all stackings and diagonals. It takes 50 ms for a sparse puzzle, and seconds for a dense
/// one.
int reference_answer(const Puzzle& puzzle);

/// Over all stackings, from one corner, which takes a quarter of that.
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

}  // namespace mazecheck
