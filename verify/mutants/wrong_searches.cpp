#include "verify/mutants/wrong_searches.hpp"

#include <algorithm>
#include <queue>

#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

constexpr int far = 1000;
using Distances = std::array<int, cube_cells>;

Distances filled_with(int value) {
  Distances distances;
  distances.fill(value);
  return distances;
}

void for_each_in(CellSet cells, const auto& visit) {
  for (; cells != 0; cells &= cells - 1) visit(first_of(cells));
}

/// None of these searches invents a route, so they need not run on a cube that has none.
CubeSearcher where_connected(const CubeSearcher& search) {
  return [search](const Maze& maze) {
    if ((reachable(set_of(maze.entrance), maze.open) & set_of(maze.exit)) == 0) return no_route;
    const int distance = search(maze);
    return distance >= far ? no_route : distance;
  };
}

int remembered_distance(const Maze& maze, int cell, CellSet path, bool highest_first,
                        Distances& known) {
  if (cell == maze.exit) return 0;
  if (known[cell] != 0) return known[cell];
  std::vector<int> choices;
  for_each_in(maze.moves[cell] & maze.open & ~path, [&](int next) { choices.push_back(next); });
  if (highest_first) std::ranges::reverse(choices);
  int best = far;
  for (const int next : choices) {
    best = std::min(best,
                    1 + remembered_distance(maze, next, path | set_of(cell), highest_first, known));
  }
  return known[cell] = best;
}

void revisit(const Maze& maze, int cell, int moves, Distances& best, Distances& visits_left) {
  if (moves >= best[cell] || (cell != maze.exit && visits_left[cell]-- <= 0)) return;
  best[cell] = moves;
  for_each_in(maze.moves[cell] & maze.open,
              [&](int next) { revisit(maze, next, moves + 1, best, visits_left); });
}

}  // namespace

CubeSearcher a_star(AStar settings) {
  return where_connected([settings](const Maze& maze) {
    const Cell goal = settings.aims_at_the_usual_exit ? exit_cell : Cell::at(maze.exit);
    Distances best = filled_with(far);
    std::priority_queue<std::array<int, 3>, std::vector<std::array<int, 3>>, std::greater<>> heap;
    int age = 0;
    const auto offer = [&](int cell, int moves) {
      if (settings.marks_when_queued ? best[cell] != far : moves >= best[cell]) return;
      best[cell] = moves;
      const int priority = 2 * settings.move_cost * moves +
                           settings.estimate_halves * moves_between(Cell::at(cell), goal);
      heap.push({priority, settings.prefers_newer ? --age : ++age, cell});
    };
    for (offer(maze.entrance, 0); !heap.empty() && heap.top()[2] != maze.exit;) {
      const int cell = heap.top()[2];
      heap.pop();
      for_each_in(maze.moves[cell] & maze.open, [&](int next) { offer(next, best[cell] + 1); });
    }
    return best[maze.exit];
  });
}

CubeSearcher memoised_depth_first(bool highest_cell_first) {
  return where_connected([=](const Maze& maze) {
    Distances known{};
    return remembered_distance(maze, maze.entrance, 0, highest_cell_first, known);
  });
}

CubeSearcher depth_first_with_revisits(int revisits) {
  return where_connected([=](const Maze& maze) {
    Distances best = filled_with(far);
    Distances visits_left = filled_with(revisits + 1);
    revisit(maze, maze.entrance, 0, best, visits_left);
    return best[maze.exit];
  });
}

CubeSearcher sweeps(int count, bool there_and_back) {
  return where_connected([=](const Maze& maze) {
    Distances best = filled_with(far);
    best[maze.entrance] = 0;
    for (int sweep = 0; sweep < count; ++sweep) {
      for (int step = 0; step < cube_cells; ++step) {
        const int cell = there_and_back && sweep % 2 == 1 ? cube_cells - 1 - step : step;
        if (best[cell] == far) continue;
        for_each_in(maze.moves[cell] & maze.open,
                    [&](int next) { best[next] = std::min(best[next], best[cell] + 1); });
      }
    }
    return best[maze.exit];
  });
}

CubeSearcher two_ended() {
  return where_connected([](const Maze& maze) {
    std::array best{filled_with(far), filled_with(far)};
    std::array<std::queue<int>, 2> queues;
    for (const int end : {0, 1}) {
      queues[end].push(end == 0 ? maze.entrance : maze.exit);
      best[end][queues[end].front()] = 0;
    }
    int met = far;
    for (int end = 0; met == far && !queues[end].empty(); end = 1 - end) {
      const int cell = queues[end].front();
      queues[end].pop();
      for_each_in(maze.moves[cell] & maze.open, [&](int next) {
        if (met != far || best[end][next] != far) return;
        best[end][next] = best[end][cell] + 1;
        if (best[1 - end][next] != far) met = best[0][next] + best[1][next];
        queues[end].push(next);
      });
    }
    return met;
  });
}

}  // namespace mazecheck
