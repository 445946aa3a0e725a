// A typical solution with a typical bug. Try: mazecheck verify docs/examples/solution.cpp
#include <algorithm>
#include <array>
#include <cstdio>

namespace {

using Plate = std::array<std::array<int, 5>, 5>;
using Cell = std::array<int, 3>;

std::array<Plate, 5> plates;
int best = 1000;

void turn(Plate& plate) {
  const Plate before = plate;
  for (int n = 0; n < 25; ++n) plate[n / 5][n % 5] = before[4 - n % 5][n / 5];
}

void search() {
  const std::array<Cell, 5> steps{{{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}}};
  std::array<Plate, 5> seen{};
  std::array<Cell, 125> queue{};
  seen[0][0][0] = 1;
  for (int head = 0, tail = 1; head < tail; ++head) {
    const auto [z, y, x] = queue[head];
    for (const auto [dz, dy, dx] : steps) {
      const Cell to{z + dz, y + dy, x + dx};
      if (std::min({to[0], to[1], to[2]}) < 0 || std::max({to[0], to[1], to[2]}) > 4) continue;
      if (plates[to[0]][to[1]][to[2]] == 0 || seen[to[0]][to[1]][to[2]] != 0) continue;
      seen[to[0]][to[1]][to[2]] = seen[z][y][x] + 1;
      queue[tail++] = to;
    }
  }
  if (seen[4][4][4] != 0) best = std::min(best, seen[4][4][4] - 1);
}

void try_turns(int layer) {
  for (int turns = 0; turns < 4; ++turns, turn(plates[layer])) {
    if (plates[0][0][0] == 0 || best == 12) continue;
    if (layer < 4) try_turns(layer + 1);
    if (layer == 4 && plates[4][4][4] == 1) search();
  }
}

}  // namespace

int main() {
  for (int n = 0; n < 125; ++n) {
    char digit = 0;
    if (std::scanf(" %c", &digit) != 1) return 1;
    plates[n / 25][n / 5 % 5][n % 5] = digit - '0';
  }
  std::sort(plates.begin(), plates.end());
  do {
    try_turns(0);
  } while (std::next_permutation(plates.begin(), plates.end()));
  std::printf("%d\n", best == 1000 ? -1 : best);
}
