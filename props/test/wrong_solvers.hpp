// A property that cannot fail is worth nothing, so each has a solver here that breaks it.
#pragma once

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "props/checks/callee.hpp"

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

/// A solver that ruins the heap does the same, but not every time.
inline void crash_the_watchdog() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    const pid_t thread = std::stoi(task.path().filename());
    if (thread != getpid() && thread != gettid()) tgkill(getpid(), thread, SIGABRT);
  }
  for (;;) pause();
}

inline Solution wrong_solution(const std::string& property, const Puzzle& puzzle) {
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
  } else if (property == "everything, and the watchdog") {
    if (solution.answer == 16) crash_the_watchdog();
  } else if (property == "everything, by _exit") {
    if (solution.answer == 16) _exit(0);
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
}

inline Callee solver_that_breaks(const std::string& property) {
  if (property == "everything, on one SIMD target") {
    Callee callee = built_in_solver();
    callee.simd_targets = {"FIRST", "SECOND", "THIRD"};
    callee.ask = [ask = callee.ask](Call call, const Cancelled& cancelled) {
      if (std::exchange(call.simd_target, 0) == 1) call.puzzle.set_open({0, 0, 1}, false);
      return ask(call, cancelled);
    };
    return callee;
  }

  if (property == "nothing but the test for 12") {  // The winding search makes up for it.
    const auto masked = [](const Puzzle& puzzle, std::size_t /*simd_target*/) {
      Solution solution = solve(puzzle);
      solution.work += puzzle.is_open({0, 2, 2}) ? 1 : 0;
      return solution;
    };
    return callee_for_the_search(masked, cube_distance);
  }

  Suspect suspect = suspect_from(solve);
  suspect.distance = cube_distance;
  suspect.write_and_read = [](const Puzzle& puzzle) { return puzzle; };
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
    suspect.solve = std::bind_front(wrong_solution, property);
    suspect.run = suspect_from(suspect.solve).run;
  }
  Callee callee = callee_for(suspect);
  callee.abilities.insert(Ability::threads);
  return callee;
}

}  // namespace mazecheck
