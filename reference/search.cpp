#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <mazecheck/reference/reference.hpp>

namespace mazecheck::reference {
namespace {

using Grid = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

std::size_t vertex_of(Cell cell) { return cell[0] + 5 * (cell[1] + 5 * cell[2]); }
Cell cell_of(int vertex) { return {vertex % 5, vertex / 5 % 5, vertex / 25}; }
Cell opposite(Cell corner) { return {4 - corner[0], 4 - corner[1], 4 - corner[2]}; }
bool is_open(const Plates& cube, Cell cell) { return cube[cell[0]][cell[1]][cell[2]]; }

/// All 125 cells, with an edge between any two that share a face.
const Grid& grid() {
  static const Grid whole = [] {
    Grid graph(125);
    for (int vertex = 0; vertex < 125; ++vertex) {
      for (int axis = 0; axis < 3; ++axis) {
        Cell next = cell_of(vertex);
        if (++next[axis] < 5) boost::add_edge(vertex, vertex_of(next), graph);
      }
    }
    return graph;
  }();
  return whole;
}

struct OpenCells {
  const Plates* cube = nullptr;
  bool operator()(std::size_t vertex) const {
    return is_open(*cube, cell_of(static_cast<int>(vertex)));
  }
};

int search(const Plates& cube, Cell entrance) {
  const boost::filtered_graph maze(grid(), boost::keep_all(), OpenCells{&cube});
  std::array<boost::default_color_type, 125> colours{};  // All white: not yet visited.
  std::array<int, 125> moves{};
  moves.fill(-1);
  moves[vertex_of(entrance)] = 0;
  const auto count_moves = boost::record_distances(moves.data(), boost::on_tree_edge());
  boost::queue<std::size_t> queue;
  boost::breadth_first_visit(maze, vertex_of(entrance), queue, boost::make_bfs_visitor(count_moves),
                             colours.data());
  return moves[vertex_of(opposite(entrance))];
}

int shorter(int a, int b) { return a == -1 || b == -1 ? std::max(a, b) : std::min(a, b); }

/// Tries all four turns of `layer` and of each layer above it.
int best_turns(Plates& cube, const std::array<std::array<Plate, 4>, 5>& turns,
               const std::array<int, 5>& order, int layer, Cell entrance) {
  int best = -1;
  for (const Plate& plate : turns[order[layer]]) {
    cube[layer] = plate;
    best = shorter(best, layer == 4 ? distance(cube, entrance)
                                    : best_turns(cube, turns, order, layer + 1, entrance));
  }
  return best;
}

}  // namespace

Plate turn(const Plate& plate) {
  Plate turned{};
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) turned[row][column] = plate[4 - column][row];
  }
  return turned;
}

int distance(const Plates& cube, Cell entrance) {
  // Boost expands its source even where the filter excludes it.
  if (!is_open(cube, entrance) || !is_open(cube, opposite(entrance))) return -1;
  return search(cube, entrance);
}

int answer_from(const Plates& plates, Cell entrance) {
  std::array<std::array<Plate, 4>, 5> turns{};
  for (int plate = 0; plate < 5; ++plate) {
    turns[plate][0] = plates[plate];
    for (int count = 1; count < 4; ++count) turns[plate][count] = turn(turns[plate][count - 1]);
  }
  Plates cube{};
  std::array order{0, 1, 2, 3, 4};
  int best = -1;
  do {
    best = shorter(best, best_turns(cube, turns, order, 0, entrance));
  } while (std::next_permutation(order.begin(), order.end()));
  return best;
}

int answer(const Plates& plates) {
  int best = -1;
  for (const Cell& corner : corners) {
    // Each diagonal has one end in the bottom layer, and a walk is as long in either direction.
    if (corner[0] == 0) best = shorter(best, answer_from(plates, corner));
  }
  return best;
}

}  // namespace mazecheck::reference
