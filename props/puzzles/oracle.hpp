// The reference, asked in the solver's types.
#pragma once

#include <mazecheck/reference/reference.hpp>
#include <mazecheck/solver/solve.hpp>

namespace mazecheck {

reference::Plates to_reference(const Puzzle& puzzle);

int reference_answer(const Puzzle& puzzle);

/// The solver's solution, confirmed by the reference. Throws std::logic_error if they disagree.
Solution confirmed_solution(const Puzzle& puzzle);

/// Why the stacking and route do not prove `solution.answer` reachable, or nothing if they do.
std::optional<std::string> solution_fault(const Puzzle& puzzle, const Solution& solution);

}  // namespace mazecheck
