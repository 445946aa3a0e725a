// A property that cannot fail is worth nothing, so each has a solver here that breaks it.
#pragma once

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <mazecheck/props/suspect.hpp>
#include <thread>

#include "props/puzzles/edits.hpp"

namespace mazecheck {

inline Solution remembering_by_four_plates(const Puzzle& puzzle) {
  static thread_local std::pair<Puzzle, Solution> last;
  Puzzle key = puzzle;
  key.plates[4] = full_plate;
  if (key != last.first) last = {key, solve(puzzle)};
  return last.second;
}

inline Solution through_a_shared_buffer(const Puzzle& puzzle) {
  static std::atomic<Plate> first_plate;
  first_plate = puzzle.plates[0];
  std::this_thread::yield();
  Puzzle read = puzzle;
  read.plates[0] = first_plate;
  return solve(read);
}

inline Suspect solver_that_breaks(const std::string& property) {
  Suspect suspect = built_in_solver();
  suspect.name = "a solver that breaks " + property;
  if (property == "cube-agreement") {  // It obeys the symmetries.
    suspect.distance = [](const Cube& cube, Cell corner) {
      return std::min(cube_distance(cube, corner), 14);
    };
  } else if (property == "cube-symmetry") {
    suspect.distance = [](const Cube& cube, Cell) { return cube_distance(cube); };
  } else if (property == "round-trip") {
    suspect.write_and_read = [](const Puzzle& puzzle) {
      return with_cell(puzzle, {2, 2, 2}, false);
    };
  } else {
    suspect.solve = [property](const Puzzle& puzzle) {
      if (property == "call-independence") return remembering_by_four_plates(puzzle);
      if (property == "thread-independence") return through_a_shared_buffer(puzzle);
      Solution solution = solve(puzzle);
      if (property == "legal-route") {
        std::swap(solution.stacking[1], solution.stacking[2]);
      } else if (property == "answer-range") {  // It counts cells, not moves.
        solution.answer = solution.route.empty() ? no_route : solution.answer + 1;
      } else if (property == "opening-never-hurts" || property == "blocking-off-route") {
        if (puzzle.open_cells() % 2 == 0) solution = {};
      } else if (property == "everything, by a crash") {
        if (solution.answer == 16) std::abort();
      } else if (property == "everything, by a hang") {
        while (solution.answer == 16) pause();
      } else if (property == "everything, by a stale stacking") {
        static thread_local Solution last;
        if (solution.answer == last.answer) solution.stacking = last.stacking;
        last = solution;
      } else {  // It never reads one cell of its input.
        solution = solve(with_cell(puzzle, {0, 0, 1}, false));
      }
      return solution;
    };
    suspect.run = suspect_from(suspect.solve).run;
  }
  return suspect;
}

}  // namespace mazecheck
