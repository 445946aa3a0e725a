#include "props/generators/sketch.hpp"

#include <algorithm>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

Route route_of(const Sketch& sketch) {
  Route route{entrance_cell};
  for (const Sketch::Move& move : sketch.moves) route.push_back(route.back() + move.step);
  return route;
}

}  // namespace

Solution plainest_solution(const Puzzle& puzzle) {
  Solution solution = solve(puzzle);
  if (solution.answer == no_route || cube_distance(puzzle) != solution.answer) return solution;
  solution.stacking = as_given;
  solution.route = {entrance_cell};
  // Blocking every cell that can be spared leaves one route, which is then followed.
  Cube cube = puzzle;
  for (const Cell cell : cells_that_are(true, puzzle)) {
    if (cube_distance(with_cell(cube, cell, false)) == solution.answer) cube.set_open(cell, false);
  }
  while (solution.route.back() != exit_cell) {
    const Cell here = solution.route.back();
    cube.set_open(here, false);
    solution.route.push_back(here + *std::ranges::find_if(directions, [&](Cell step) {
                               return is_inside(here + step) && cube.is_open(here + step);
                             }));
  }
  return solution;
}

bool Sketch::is_sound() const {
  const Route route = route_of(*this);
  return std::ranges::all_of(route, is_inside) &&
         cube_distance(cube_of(route)) == moves_of(route) && is_best_route(route);
}

Cube Sketch::cube() const {
  Cube cube;
  Cell here = entrance_cell;
  for (const Move& move : moves) {
    here = here + move.step;
    cube.set_open(here, move.lands_on_open);
  }
  cube.set_open(entrance_cell, entrance_open);
  cube.set_open(exit_cell, exit_open);
  return cube;
}

int Sketch::bends() const {
  int count = 0;
  for (std::size_t move = 1; move < moves.size(); ++move) {
    count += moves[move].step != moves[move - 1].step ? 1 : 0;
  }
  return count;
}

std::optional<Sketch> sketch_of(const Puzzle& puzzle) {
  Solution best = plainest_solution(puzzle);
  if (best.answer == no_route) {
    const auto merit = [](const Solution& solution) {
      return std::pair(rank_of(solution.answer), solution.stacking != as_given);
    };
    for (const Cell cell : cells_that_are(false, puzzle)) {
      Solution repaired = plainest_solution(with_cell(puzzle, cell, true));
      if (merit(repaired) < merit(best)) best = std::move(repaired);
    }
  }
  if (best.answer == no_route) return std::nullopt;

  const Cube cube = stacked(puzzle, best.stacking);
  Sketch sketch{best.stacking, {}, cube.is_open(entrance_cell), cube.is_open(exit_cell)};
  for (std::size_t step = 1; step < best.route.size(); ++step) {
    const Cell cell = best.route[step];
    sketch.moves.push_back({cell - best.route[step - 1], cube.is_open(cell) || cell == exit_cell});
  }
  return sketch;
}

std::vector<Sketch> without_a_detour(const Sketch& sketch, Dice& dice) {
  std::vector<Sketch> shorter;
  for (int second = 0; second < std::ssize(sketch.moves); ++second) {
    for (int first = 0; first < second; ++first) {
      if (sketch.moves[first].step + sketch.moves[second].step != Cell{}) continue;
      std::vector<Sketch::Move>& moves = shorter.emplace_back(sketch).moves;
      moves.erase(moves.begin() + second);
      moves.erase(moves.begin() + first);
    }
  }
  dice.shuffle(shorter);
  return shorter;
}

std::vector<Sketch> around_one_stretch(const Sketch& sketch, Dice& dice) {
  const Route route = route_of(sketch);
  const auto add_direct_way = [&](std::vector<Sketch::Move>& moves, Cell gap) {
    std::vector<Sketch::Move> way(std::abs(gap.layer), {gap.layer > 0 ? up : down});
    way.insert(way.end(), std::abs(gap.row), {gap.row > 0 ? south : north});
    way.insert(way.end(), std::abs(gap.column), {gap.column > 0 ? east : west});
    dice.shuffle(way);
    moves.insert(moves.end(), way.begin(), way.end());
  };
  std::vector<Sketch> shorter;
  for (int tries = 0; tries < 2000; ++tries) {
    const int from = dice.below(moves_of(route));
    const int to = dice.between(from + 1, moves_of(route));
    // Half the time the stretch is also moved, since it may lie where no direct way can reach it.
    const Cell start = dice.percent(50) ? route[from] : Cell::at(dice.below(cube_cells));
    Sketch edited{sketch.stacking, {}, sketch.entrance_open, sketch.exit_open};
    add_direct_way(edited.moves, start);
    edited.moves.insert(edited.moves.end(), sketch.moves.begin() + from, sketch.moves.begin() + to);
    add_direct_way(edited.moves, exit_cell - (start + (route[to] - route[from])));
    if (edited.moves.size() < sketch.moves.size() && edited.moves.size() > shortest_possible) {
      shorter.push_back(std::move(edited));
    }
  }
  return shorter;
}

std::vector<Sketch> shorter_and_rearranged(const Sketch& sketch, Dice& dice) {
  const std::vector<Sketch> shorter = without_a_detour(sketch, dice);
  std::vector<Sketch> rearranged;
  // Few orders of a winding route are sound, and it takes no run of the suspect to see that.
  for (int tries = 0; tries < 5000 && !shorter.empty(); ++tries) {
    dice.shuffle(rearranged.emplace_back(dice.pick(shorter)).moves);
  }
  return rearranged;
}

std::vector<Sketch> straightened(const Sketch& sketch, Dice& dice) {
  std::vector<Sketch> straighter;
  for (int from = 0; from < std::ssize(sketch.moves); ++from) {
    for (int to = 0; to < std::ssize(sketch.moves); ++to) {
      Sketch edited = sketch;
      edited.moves.erase(edited.moves.begin() + from);
      edited.moves.insert(edited.moves.begin() + to, sketch.moves[from]);
      if (edited.bends() < sketch.bends()) straighter.push_back(std::move(edited));
    }
  }
  dice.shuffle(straighter);
  return straighter;
}

}  // namespace mazecheck
