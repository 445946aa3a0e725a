// Puzzles and routes, for people and for scripts. For people, plates and layers count from 1.
#pragma once

#include <mazecheck/props/report.hpp>

namespace mazecheck {

/// Five grids side by side, under a caption and each under a label.
struct Figure {
  Illustration content;
  std::array<std::string, side> labels{};
};

/// The best stacking with its route; without a route, the plates as given.
Figure figure_of(const Puzzle& puzzle, const Solution& solution);

/// Route cells show their step, blocked cells are #, and a marked cell is followed by !.
std::string draw_text(const Figure& figure);

/// The figures as a picture, under a heading and some lines of any text.
std::string draw_svg(const std::string& heading, const std::vector<std::string>& lines,
                     const std::vector<Figure>& figures);

/// One line of JSON, in which all numbers count from 0.
std::string solution_json(const Solution& solution);

}  // namespace mazecheck
