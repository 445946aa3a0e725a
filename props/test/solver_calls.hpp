// Counts the calls of the solver. One file of a test program includes it, and CMake's
// mazecheck_count_solver_calls sets the linker up.
#pragma once

#include <atomic>
#include <mazecheck/solver/solve.hpp>

inline std::atomic<int> solver_calls = 0;

// The linker sends every call of `solve` and `cube_distance` through these.
mazecheck::Solution real_solve(const mazecheck::Puzzle&) asm(
    "__real__ZN9mazecheck5solveERKNS_6PuzzleE");
mazecheck::Solution counted_solve(const mazecheck::Puzzle&) asm(
    "__wrap__ZN9mazecheck5solveERKNS_6PuzzleE");
int real_distance(const mazecheck::Cube&, mazecheck::Cell) asm(
    "__real__ZN9mazecheck13cube_distanceERKNS_6PuzzleENS_4CellE");
int counted_distance(const mazecheck::Cube&, mazecheck::Cell) asm(
    "__wrap__ZN9mazecheck13cube_distanceERKNS_6PuzzleENS_4CellE");

[[gnu::used]] inline mazecheck::Solution counted_solve(const mazecheck::Puzzle& puzzle) {
  return ++solver_calls, real_solve(puzzle);
}
[[gnu::used]] inline int counted_distance(const mazecheck::Cube& cube, mazecheck::Cell corner) {
  return ++solver_calls, real_distance(cube, corner);
}
