#include <cstdio>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>

int main() {
  const mazecheck::Puzzle all_open = mazecheck::read_puzzles(std::string(125, '1')).front();
  std::printf("%d moves\n", mazecheck::solve(all_open).answer);
}
