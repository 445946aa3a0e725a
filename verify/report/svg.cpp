#include <fmt/core.h>

#include <algorithm>
#include <mazecheck/props/report.hpp>

#include "solver/text/utf8.hpp"
#include "verify/report/drawing.hpp"
#include "verify/report/escape.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

constexpr int margin = 24;
constexpr int cell_size = 30;
constexpr int grid_pitch = side * cell_size + margin;
constexpr int line_height = 20;
constexpr int width = margin + side * grid_pitch;
constexpr int line_characters = 106;

std::string label(int x, int y, std::string_view style, std::string_view text) {
  return fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y, style, xml_text(text));
}

/// SVG does not wrap text.
std::vector<std::string> wrapped(const std::vector<std::string>& lines) {
  std::vector<std::string> pieces;
  for (const std::string& line : lines) {
    const std::string shown = printable(line);
    std::string_view rest = shown;
    for (int characters = 0; !rest.empty(); ++characters) {
      if (characters % line_characters == 0) pieces.emplace_back();
      const std::size_t bytes = text::first_character(rest).bytes;
      pieces.back() += rest.substr(0, bytes);
      rest.remove_prefix(bytes);
    }
  }
  return pieces;
}

std::string draw_cell(const Cube& cube, const Route& route, Cell cell, int top) {
  const int x = margin + cell.layer * grid_pitch + cell.column * cell_size;
  const int y = top + cell.row * cell_size;
  const auto step = std::ranges::find(route, cell);
  const char* fill = cube.is_open(cell) ? "#ffffff" : "#4a5160";
  if (step != route.end()) {
    const int climb = step + 1 == route.end() ? 0 : step[1].layer - cell.layer;
    fill = climb > 0 ? "#8fd3a8" : climb < 0 ? "#f4a3a3" : "#ffe08a";
  }
  std::string svg = fmt::format(
      "<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{2}\" fill=\"{3}\" stroke=\"#9aa1ad\"/>\n",
      x, y, cell_size, fill);
  if (step == route.end()) return svg;
  return svg + label(x + cell_size / 2, y + 20, R"(text-anchor="middle")",
                     std::to_string(step - route.begin()));
}

std::string document(const std::string& heading, const std::vector<std::string>& lines,
                     const std::function<std::string(int& y)>& draw_below) {
  int y = margin + 12;
  std::string body = label(margin, y, R"(font-size="18" font-weight="bold")", heading);
  y += 8;
  for (const std::string& line : wrapped(lines)) body += label(margin, y += line_height, "", line);
  body += draw_below(y);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\" "
      "font-family=\"monospace\" font-size=\"13\" fill=\"#1c2029\" xml:space=\"preserve\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#f6f7f9\"/>\n{2}</svg>\n",
      width, y + margin, body);
}

}  // namespace

std::string draw_svg(const Puzzle& puzzle, const Solution& solution, const std::string& heading,
                     const std::vector<std::string>& lines) {
  return document(heading, lines, [&](int& y) {
    std::string grids;
    y += 32;
    for (int layer = 0; layer < side; ++layer) {
      const auto [place, piece] = grid_caption(solution, layer);
      grids += label(margin + layer * grid_pitch, y, R"(font-weight="bold")", place);
      grids += label(margin + layer * grid_pitch, y + 18, "", piece);
    }
    y += 28;
    const Cube cube = drawn_cube(puzzle, solution);
    for (int index = 0; index < cube_cells; ++index) {
      grids += draw_cell(cube, solution.route, Cell::at(index), y);
    }
    y += side * cell_size + margin;
    return grids +
           label(margin, y, "",
                 solution.route.empty()
                     ? "Dark cells are blocked."
                     : "Turns are clockwise. Dark: blocked. Yellow: the route. Green: it goes "
                       "up next. Red: it goes down next.");
  });
}

std::string to_svg(const Report& report) {
  if (!report.counterexample) {
    return document(headline(report), report.notes, [](int&) { return ""; });
  }
  const Counterexample& found = *report.counterexample;
  std::vector<std::string> lines;
  for (const auto& [name, value] : facts_of(found)) {
    lines.push_back(fmt::format("{:14}{}", name, value));
  }
  for (const std::string& line : printable_lines(found.errors)) {
    if (lines.size() < 16) lines.push_back(fmt::format("{:14}{}", "stderr", line));
  }
  return draw_svg(found.puzzle, found.solution.value_or(Solution{}), headline(report), lines);
}

}  // namespace mazecheck
