#include "verify/report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mazecheck {

Figure figure_of(const Puzzle& puzzle, const Solution& solution) {
  if (solution.route.empty()) return {{"The plates as given, 1 to 5 (# is blocked)", puzzle}};
  Figure figure{{"The best stacking, bottom to top, turned clockwise, with its route",
                 stacked(puzzle, solution.stacking), solution.route}};
  for (int layer = 0; const auto [plate, turns] : solution.stacking) {
    figure.labels[layer++] = fmt::format("plate {}, {}°", plate + 1, 90 * turns);
  }
  return figure;
}

std::string draw_text(const Figure& figure) {
  const auto& [caption, plates, route, marked] = figure.content;
  std::array<std::string, 1 + side> lines;
  for (int layer = 0; layer < side; ++layer) {
    lines[0] += fmt::format(" {:15}", figure.labels[layer]);
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Cell cell{layer, row, column};
        const auto step = std::ranges::find(route, cell);
        lines[1 + row] += step != route.end() ? fmt::format("{:2}", step - route.begin())
                                              : (plates.is_open(cell) ? " ." : " #");
        lines[1 + row] += std::ranges::count(marked, cell) > 0 ? '!' : ' ';
      }
      lines[1 + row] += ' ';
    }
  }
  std::string drawing = caption + ":\n";
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) drawing += line + '\n';
  }
  return drawing;
}

}  // namespace mazecheck
