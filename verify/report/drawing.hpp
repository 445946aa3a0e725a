// A solved puzzle, for people and for scripts. For people, plates and layers count from 1.
#pragma once

#include <mazecheck/solver/solve.hpp>
#include <string>

namespace mazecheck {

/// The five layers side by side with the route's steps numbered; without a route, the plates.
std::string draw_text(const Puzzle& puzzle, const Solution& solution);

/// The same as a picture, under a heading and some lines of any text.
std::string draw_svg(const Puzzle& puzzle, const Solution& solution, const std::string& heading,
                     const std::vector<std::string>& lines);

/// One line of JSON, in which all numbers count from 0.
std::string solution_json(const Solution& solution);

/// The caption of one of the five grids: where it lies, and what it is.
std::pair<std::string, std::string> grid_caption(const Solution& solution, int layer);

/// What the five grids show.
Cube drawn_cube(const Puzzle& puzzle, const Solution& solution);

}  // namespace mazecheck
