#include "props/checks/replies.hpp"

#include <mazecheck/solver/text.hpp>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

std::optional<Fault> wrong_distance_in(const Reply& reply) {
  for (int number = 0; number < std::ssize(reply.distances); ++number) {
    const Cell corner = under_symmetry(entrance_cell, number);
    const int expected = reference_distance(reply.puzzle, corner);
    if (reply.distances[number] == expected) continue;
    Outcome outcome = answered(reply.distances[number]);
    outcome.verdict = Verdict::wrong_answer;
    return Fault{Ability::distance, reply.puzzle, outcome, expected,
                 "the distance in this one cube, from layer " + std::to_string(corner.layer + 1) +
                     ", row " + std::to_string(corner.row + 1) + ", column " +
                     std::to_string(corner.column + 1)};
  }
  return std::nullopt;
}

}  // namespace

bool has(const Suspect& suspect, Ability ability) {
  using enum Ability;
  return (ability == answer && suspect.run) || (ability == route && suspect.solve) ||
         (ability == distance && suspect.distance) || (ability == text && suspect.write_and_read);
}

Reply ask(const Suspect& suspect, Ability ability, const Puzzle& puzzle,
          const Cancelled& cancelled) {
  // An exception from `run` is the harness's own failure. From the others, it is the suspect's.
  if (ability == Ability::answer) return {puzzle, suspect.run(puzzle, cancelled)};
  Reply reply{puzzle};
  try {
    if (ability == Ability::route) {
      reply.solution = suspect.solve(puzzle);
      reply.outcome = answered(reply.solution.answer);
    } else if (ability == Ability::distance) {
      for (int number = 0; number < std::ssize(reply.distances); ++number) {
        reply.distances[number] = suspect.distance(puzzle, under_symmetry(entrance_cell, number));
      }
    } else {
      reply.read_back = suspect.write_and_read(puzzle);
    }
  } catch (...) {
    reply.outcome = crashed_by_exception();
  }
  return reply;
}

int solver_answer(const Puzzle& puzzle) { return solve(puzzle).answer; }

std::optional<Fault> fault_in(const Reply& reply, Ability ability, const Oracle& oracle) {
  const Puzzle& puzzle = reply.puzzle;
  if (reply.outcome.verdict != Verdict::pass) {
    return Fault{ability, puzzle, reply.outcome, oracle(puzzle)};
  }
  const auto wrong = [&](int expected, std::string detail) {
    Fault fault{ability, puzzle, reply.outcome, expected, std::move(detail)};
    fault.outcome.verdict = Verdict::wrong_answer;
    return fault;
  };
  if (ability == Ability::answer) {
    const int expected = oracle(puzzle);
    if (reply.outcome.answer != expected) return wrong(expected, "");
  } else if (ability == Ability::route) {
    if (auto why = route_problem(puzzle, reply.solution)) return wrong(oracle(puzzle), *why);
  } else if (ability == Ability::distance) {
    return wrong_distance_in(reply);
  } else if (reply.read_back != puzzle) {
    Fault fault = wrong(oracle(puzzle), "the puzzle reads back differently");
    fault.outcome.actual = to_digits(reply.read_back);
    return fault;
  }
  return std::nullopt;
}

Outcome answered(int answer) { return {.answer = answer, .actual = std::to_string(answer)}; }

Outcome crashed_by_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    return {.verdict = Verdict::crash, .actual = std::string("an exception: ") + error.what()};
  } catch (...) {
    return {.verdict = Verdict::crash, .actual = "an exception"};
  }
}

}  // namespace mazecheck
