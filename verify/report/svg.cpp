#include <algorithm>

#include "base/escape.hpp"
#include "verify/report/summary.hpp"
#include "verify/report/xml.hpp"

namespace mazecheck {
namespace {

constexpr int margin = 24;
constexpr int cell_size = 30;
constexpr int grid_pitch = side * cell_size + margin;
constexpr int line_height = 20;
constexpr int width = margin + side * grid_pitch;
constexpr int line_characters = 106;

void add_text(Xml& svg, int x, int y, const std::string& text, const char* weight = "normal") {
  add_element(svg, "text", {{"x", x}, {"y", y}, {"font-weight", weight}}, printable(text));
}

void add_cell(Xml& svg, const Illustration& content, Cell cell, int top) {
  const int x = margin + cell.layer * grid_pitch + cell.column * cell_size;
  const int y = top + cell.row * cell_size;
  const Route& route = content.route;
  const auto step = std::ranges::find(route, cell);
  const char* fill = content.plates.is_open(cell) ? "#ffffff" : "#4a5160";
  if (step != route.end()) {
    const int climb = step + 1 == route.end() ? 0 : step[1].layer - cell.layer;
    fill = climb > 0 ? "#8fd3a8" : climb < 0 ? "#a9c7f5" : "#ffe08a";
  }
  const bool is_marked = std::ranges::count(content.marked, cell) > 0;
  add_element(svg, "rect",
              {{"x", x},
               {"y", y},
               {"width", cell_size},
               {"height", cell_size},
               {"fill", is_marked ? "#f47c7c" : fill},
               {"stroke", "#9aa1ad"}});
  if (step == route.end()) return;
  add_element(svg, "text", {{"x", x + cell_size / 2}, {"y", y + 20}, {"text-anchor", "middle"}},
              std::to_string(step - route.begin()) + (is_marked ? "!" : ""));
}

/// Returns the height at which the figure ends.
int add_figure(Xml& svg, const Figure& figure, int y) {
  add_text(svg, margin, y += 2 * line_height, figure.content.caption, "bold");
  if (!figure.labels[0].empty()) y += line_height;
  for (int layer = 0; layer < side; ++layer) {
    add_text(svg, margin + layer * grid_pitch, y, figure.labels[layer]);
  }
  y += 10;
  for (int index = 0; index < cube_cells; ++index) {
    add_cell(svg, figure.content, Cell::at(index), y);
  }
  return y + side * cell_size;
}

}  // namespace

std::string draw_svg(const std::string& heading, const std::vector<std::string>& lines,
                     const std::vector<Figure>& figures) {
  Xml document;
  Xml& svg = add_element(document, "svg",
                         {{"xmlns", "http://www.w3.org/2000/svg"},
                          {"font-family", "monospace"},
                          {"font-size", 13},
                          {"fill", "#1c2029"},
                          {"xml:space", "preserve"},
                          {"width", width}});
  add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#f6f7f9"}});
  int y = margin + 12;
  add_element(svg, "text", {{"x", margin}, {"y", y}, {"font-size", 18}, {"font-weight", "bold"}},
              heading);
  y += 8;
  for (const std::string& line : lines) {
    for (const std::string& piece : wrapped(printable(line), line_characters)) {
      add_text(svg, margin, y += line_height, piece);
    }
  }
  for (const Figure& figure : figures) y = add_figure(svg, figure, y);
  if (!figures.empty()) {
    add_text(svg, margin, y += margin,
             "Dark (#): blocked. Yellow: the route. Green: it goes up next. Blue: down next. Red: "
             "a broken rule.");
  }
  svg.put("<xmlattr>.height", y + margin);
  svg.put("<xmlattr>.viewBox", fmt::format("0 0 {} {}", width, y + margin));
  return xml_text(document);
}

std::string to_svg(const Report& report) {
  if (!report.counterexample) return draw_svg(headline(report), report.notes, {});
  const Counterexample& found = *report.counterexample;
  std::vector<std::string> lines = facts_of(report, line_characters);
  if (!found.file.empty()) lines.push_back("saved     " + found.file.string());
  if (!found.replay.empty()) lines.push_back("replay    " + found.replay);
  for (const std::string& line : printable_lines(found.errors)) {
    if (lines.size() < 20) lines.push_back("stderr    " + line);
  }
  return draw_svg(headline(report), lines, figures_of(found));
}

}  // namespace mazecheck
