#include "props/puzzles/oracle.hpp"

#include <mazecheck/solver/text.hpp>
#include <tuple>

#include "props/puzzles/stackings.hpp"

namespace mazecheck {

reference::Plates to_reference(const Puzzle& puzzle) {
  reference::Plates plates{};
  for (int layer = 0; layer < side; ++layer) {
    for (int cell = 0; cell < plate_cells; ++cell) {
      plates[layer][cell / side][cell % side] = (puzzle.plates[layer] >> cell & 1) != 0;
    }
  }
  return plates;
}

int reference_answer(const Puzzle& puzzle) { return reference::answer(to_reference(puzzle)); }

int reference_answer_from(const Puzzle& puzzle, Cell corner) {
  // A case that runs on every SIMD target asks the same question several times in a row.
  thread_local std::optional<std::tuple<Puzzle, Cell, int>> last;
  if (!last || std::get<Puzzle>(*last) != puzzle || std::get<Cell>(*last) != corner) {
    const reference::Cell entrance{corner.layer, corner.row, corner.column};
    last = {puzzle, corner, reference::answer_from(to_reference(puzzle), entrance)};
  }
  return std::get<int>(*last);
}

int reference_distance(const Cube& cube, Cell corner) {
  return reference::distance(to_reference(cube), {corner.layer, corner.row, corner.column});
}

Solution confirmed_solution(const Puzzle& puzzle) {
  Solution solution = solve(puzzle);
  if (solution.answer != reference_answer(puzzle) || route_problem(puzzle, solution)) {
    throw std::logic_error("the solver and the reference disagree on " + to_digits(puzzle));
  }
  return solution;
}

std::optional<std::string> route_problem(const Puzzle& puzzle, const Solution& solution) {
  if (solution.answer == no_route) {
    if (solution.route.empty()) return std::nullopt;
    return "there is a route although the answer is -1";
  }
  reference::Stacking stacking{};
  for (int layer = 0; layer < side; ++layer) {
    stacking[layer] = {solution.stacking[layer].plate, solution.stacking[layer].turns};
  }
  std::vector<reference::Cell> route;
  route.reserve(solution.route.size());
  for (const Cell cell : solution.route) route.push_back({cell.layer, cell.row, cell.column});
  if (auto problem = reference::route_fault(to_reference(puzzle), stacking, route)) return problem;
  if (std::ssize(route) - 1 == solution.answer) return std::nullopt;
  return "the route has " + std::to_string(route.size() - 1) + " moves, but the answer is " +
         std::to_string(solution.answer);
}

Oracle reference_oracle() { return {false, plain_solution, reference_answer_from}; }

Oracle solver_oracle() { return {true, solve}; }

}  // namespace mazecheck
