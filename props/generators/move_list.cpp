#include "props/generators/move_list.hpp"

#include <algorithm>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

// Opening each blocked cell in turn takes seconds on a puzzle with more open cells than this.
constexpr int most_cells_to_repair = 45;

Route route_of(const MoveList& list) {
  Route route{entrance_cell};
  for (const MoveList::Move& move : list.moves) route.push_back(route.back() + move.step);
  return route;
}

}  // namespace

bool MoveList::is_sound() const {
  const Route route = route_of(*this);
  return std::ranges::all_of(route, is_inside) &&
         moves_of(shortest_route(cube_of(route))) == moves_of(route) &&
         plain_solution(cube_of(route)).answer == moves_of(route);
}

Cube MoveList::cube() const {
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

int MoveList::bends() const {
  int count = 0;
  for (std::size_t move = 1; move < moves.size(); ++move) {
    count += moves[move].step != moves[move - 1].step ? 1 : 0;
  }
  return count;
}

std::optional<MoveList> move_list_of(const Puzzle& puzzle) {
  Solution best = plain_solution(puzzle);
  if (best.answer == no_route && puzzle.open_cells() <= most_cells_to_repair) {
    const auto merit = [](const Solution& solution) {
      return std::pair(rank_of(solution.answer), solution.stacking != as_given);
    };
    for (const Cell cell : cells_that_are(false, puzzle)) {
      Solution repaired = plain_solution(with_cell(puzzle, cell, true));
      if (merit(repaired) < merit(best)) best = std::move(repaired);
    }
  }
  if (best.answer == no_route) return std::nullopt;

  const Cube cube = stacked(puzzle, best.stacking);
  MoveList list{best.stacking, {}, cube.is_open(entrance_cell), cube.is_open(exit_cell)};
  for (std::size_t step = 1; step < best.route.size(); ++step) {
    const Cell cell = best.route[step];
    list.moves.push_back({cell - best.route[step - 1], cube.is_open(cell) || cell == exit_cell});
  }
  return list;
}

std::vector<MoveList> without_one_detour(const MoveList& list, Random& random) {
  std::vector<MoveList> shorter;
  for (int second = 0; second < std::ssize(list.moves); ++second) {
    for (int first = 0; first < second; ++first) {
      if (list.moves[first].step + list.moves[second].step != Cell{}) continue;
      std::vector<MoveList::Move>& moves = shorter.emplace_back(list).moves;
      moves.erase(moves.begin() + second);
      moves.erase(moves.begin() + first);
    }
  }
  random.shuffle(shorter);
  return shorter;
}

std::vector<MoveList> around_one_stretch(const MoveList& list, Random& random) {
  const Route route = route_of(list);
  const auto add_direct_way = [&](std::vector<MoveList::Move>& moves, Cell gap) {
    std::vector<MoveList::Move> way(std::abs(gap.layer), {gap.layer > 0 ? up : down});
    way.insert(way.end(), std::abs(gap.row), {gap.row > 0 ? south : north});
    way.insert(way.end(), std::abs(gap.column), {gap.column > 0 ? east : west});
    random.shuffle(way);
    moves.insert(moves.end(), way.begin(), way.end());
  };
  std::vector<MoveList> shorter;
  for (int tries = 0; tries < 2000; ++tries) {
    const int from = random.below(moves_of(route));
    const int to = random.between(from + 1, moves_of(route));
    // Half the time the stretch is also moved, since it may lie where no direct way can reach it.
    const Cell start = random.percent(50) ? route[from] : Cell::at(random.below(cube_cells));
    MoveList edited{list.stacking, {}, list.entrance_open, list.exit_open};
    add_direct_way(edited.moves, start);
    edited.moves.insert(edited.moves.end(), list.moves.begin() + from, list.moves.begin() + to);
    add_direct_way(edited.moves, exit_cell - (start + (route[to] - route[from])));
    if (edited.moves.size() < list.moves.size() && edited.moves.size() > shortest_possible) {
      shorter.push_back(std::move(edited));
    }
  }
  return shorter;
}

std::vector<MoveList> shorter_and_rearranged(const MoveList& list, Random& random) {
  const std::vector<MoveList> shorter = without_one_detour(list, random);
  std::vector<MoveList> rearranged;
  // Few shuffles of a winding route pass `is_sound`. That test is cheap, so many are offered.
  for (int tries = 0; tries < 5000 && !shorter.empty(); ++tries) {
    random.shuffle(rearranged.emplace_back(random.pick(shorter)).moves);
  }
  return rearranged;
}

std::vector<MoveList> straightened(const MoveList& list, Random& random) {
  std::vector<MoveList> straighter;
  for (auto from = list.moves.begin(); from != list.moves.end();) {
    const auto end = std::find_if(from, list.moves.end(), [&](const MoveList::Move& move) {
      return move.step != from->step;
    });
    MoveList rest = list;
    rest.moves.erase(rest.moves.begin() + (from - list.moves.begin()),
                     rest.moves.begin() + (end - list.moves.begin()));
    for (int to = 0; to <= std::ssize(rest.moves); ++to) {
      MoveList edited = rest;
      edited.moves.insert(edited.moves.begin() + to, from, end);
      if (edited.bends() < list.bends()) straighter.push_back(std::move(edited));
    }
    from = end;
  }
  random.shuffle(straighter);
  return straighter;
}

}  // namespace mazecheck
