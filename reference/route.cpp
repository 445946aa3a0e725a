#include <algorithm>
#include <cstdlib>
#include <mazecheck/reference/reference.hpp>

namespace mazecheck::reference {
namespace {

bool is_coordinate(int value) { return value >= 0 && value < 5; }

int moves_between(Cell a, Cell b) {
  return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
}

}  // namespace

std::optional<std::string> route_fault(const Plates& plates, const Stacking& stacking,
                                       const std::vector<Cell>& route) {
  Plates cube{};
  std::array<bool, 5> used{};
  for (int layer = 0; layer < 5; ++layer) {
    const auto [plate, turns] = stacking[layer];
    if (!is_coordinate(plate)) return "the stacking names a plate that does not exist";
    if (used[plate]) return "the stacking uses a plate twice";
    if (turns < 0 || turns > 3) return "the stacking has a turn that is not 0 to 3";
    used[plate] = true;
    cube[layer] = plates[plate];
    for (int count = 0; count < turns; ++count) cube[layer] = turn(cube[layer]);
  }

  if (route.empty()) return "the route is empty";
  for (std::size_t step = 0; step < route.size(); ++step) {
    const Cell cell = route[step];
    const std::string name = "step " + std::to_string(step);
    if (!std::ranges::all_of(cell, is_coordinate)) return name + " is outside the cube";
    if (!cube[cell[0]][cell[1]][cell[2]]) return name + " is on a blocked cell";
    if (step > 0 && moves_between(route[step - 1], cell) != 1) {
      return name + " shares no face with the step before";
    }
  }
  // Only opposite corners are 12 moves apart.
  if (moves_between(route.front(), route.back()) != 12) {
    return "the route does not join opposite corners";
  }
  return std::nullopt;
}

}  // namespace mazecheck::reference
