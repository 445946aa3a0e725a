// The rules of the puzzle, taken literally. It shares no code with the solver, on purpose.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace mazecheck::reference {

/// `plate[row][column]` is true where the cell is open.
using Plate = std::array<std::array<bool, 5>, 5>;
/// The five plates of a puzzle, or the five layers of a cube.
using Plates = std::array<Plate, 5>;
/// Layer, row and column.
using Cell = std::array<int, 3>;

struct Placement {
  int plate;
  int turns;
};
using Stacking = std::array<Placement, 5>;

inline constexpr std::array<Cell, 8> corners{
    {{0, 0, 0}, {0, 0, 4}, {0, 4, 0}, {0, 4, 4}, {4, 0, 0}, {4, 0, 4}, {4, 4, 0}, {4, 4, 4}}};

/// The plate after one clockwise quarter turn.
Plate turn(const Plate& plate);

/// The fewest moves from the corner `entrance` to the opposite corner of one cube, or -1.
int distance(const Plates& cube, Cell entrance);

/// The fewest moves over every order, every turn and every diagonal, or -1.
int answer(const Plates& plates);

/// The same for one chosen entrance.
int answer_from(const Plates& plates, Cell entrance);

/// What is wrong with a claimed stacking and route, or nothing if the rules allow them.
std::optional<std::string> route_fault(const Plates& plates, const Stacking& stacking,
                                       const std::vector<Cell>& route);

}  // namespace mazecheck::reference
