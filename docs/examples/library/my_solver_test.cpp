#include <mazecheck/props/gtest.hpp>

namespace {

int best_from(mazecheck::Cube cube, int layer, int best) {
  if (layer == mazecheck::side) {
    const int moves = mazecheck::cube_distance(cube);
    return moves != -1 && (best == -1 || moves < best) ? moves : best;
  }
  for (int plate = layer; plate < mazecheck::side && best != 12; ++plate) {
    std::swap(cube.plates[layer], cube.plates[plate]);
    for (int turn = 0; turn < 4; ++turn) {
      cube.plates[layer] = mazecheck::turned(cube.plates[layer], 1);
      if (cube.is_open({0, 0, 0})) best = best_from(cube, layer + 1, best);
    }
  }
  return best;
}

int my_solver(const mazecheck::Puzzle& puzzle) { return best_from(puzzle, 0, -1); }

TEST(MySolver, IsRight) { EXPECT_TRUE(mazecheck::solves_puzzles(my_solver)); }

}  // namespace
