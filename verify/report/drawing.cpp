#include "verify/report/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mazecheck {

std::pair<std::string, std::string> grid_caption(const Solution& solution, int layer) {
  if (solution.route.empty()) return {fmt::format("plate {}", layer + 1), "as given"};
  const auto [plate, turns] = solution.stacking[layer];
  return {fmt::format("layer {}{}", layer + 1,
                      layer == 0          ? " bottom"
                      : layer == side - 1 ? " top"
                                          : ""),
          fmt::format("plate {}, {}°", plate + 1, 90 * turns)};
}

Cube drawn_cube(const Puzzle& puzzle, const Solution& solution) {
  return solution.route.empty() ? puzzle : stacked(puzzle, solution.stacking);
}

std::string draw_text(const Puzzle& puzzle, const Solution& solution) {
  const Cube cube = drawn_cube(puzzle, solution);
  std::array<std::string, 2 + side> lines;
  for (int layer = 0; layer < side; ++layer) {
    const auto [place, piece] = grid_caption(solution, layer);
    lines[0] += fmt::format(" {:15}", place);
    lines[1] += fmt::format(" {:15}", piece);
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Cell cell{layer, row, column};
        const auto step = std::ranges::find(solution.route, cell);
        lines[2 + row] += step != solution.route.end()
                              ? fmt::format("{:2} ", step - solution.route.begin())
                              : (cube.is_open(cell) ? " . " : " # ");
      }
      lines[2 + row] += ' ';
    }
  }
  std::string drawing;
  for (const std::string& line : lines) {
    drawing += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return drawing;
}

}  // namespace mazecheck
