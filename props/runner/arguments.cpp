#include "props/runner/arguments.hpp"

#include "props/checks/crash_note.hpp"
#include "props/generators/planted.hpp"
#include "props/generators/shrink.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck {

Solution Solver::solve(const Puzzle& puzzle) const {
  note_for_a_crash(puzzle);
  return suspect->solve(puzzle);
}

int Solver::distance(const Cube& cube, Cell corner) const {
  note_for_a_crash(cube);
  return suspect->distance(cube, corner);
}

Puzzle Solver::write_and_read(const Puzzle& puzzle) const {
  note_for_a_crash(puzzle);
  return suspect->write_and_read(puzzle);
}

std::ostream& operator<<(std::ostream& out, const Solver& solver) {
  return out << solver.suspect->name;
}

std::ostream& operator<<(std::ostream& out, const Corner& corner) {
  return out << (corner.layer == 0 ? "bottom " : "top ") << (corner.row == 0 ? "north" : "south")
             << (corner.column == 0 ? "-west" : "-east") << " corner";
}

rc::Gen<int> any_below(int count) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

std::string length_class(int answer) {
  return answer == no_route ? "no route"
         : answer <= 12     ? "12 moves"
         : answer <= 14     ? "14 moves"
         : answer <= 24     ? "16 to 24 moves"
         : answer <= 40     ? "26 to 40 moves"
                            : "over 40 moves";
}

}  // namespace mazecheck

namespace rc {

using namespace mazecheck;

Gen<Solver> Arbitrary<Solver>::arbitrary() {
  return gen::map(any_below(static_cast<int>(solvers_under_test().size())),
                  [](int number) { return Solver{&solvers_under_test()[number]}; });
}

Gen<PlantedCube> Arbitrary<PlantedCube>::arbitrary() {
  return gen::map(shrinking(planted::any()), [](Cube cube) { return PlantedCube{cube}; });
}

Gen<SparsePuzzle> Arbitrary<SparsePuzzle>::arbitrary() {
  return gen::map(shrinking(planted::scrambled(planted::sparse())),
                  [](Puzzle puzzle) { return SparsePuzzle{puzzle}; });
}

Gen<Corner> Arbitrary<Corner>::arbitrary() {
  return gen::map(any_below(8),
                  [](int number) { return Corner{under_symmetry(entrance_cell, number)}; });
}

}  // namespace rc
