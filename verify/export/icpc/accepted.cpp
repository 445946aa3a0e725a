// Tries every order and every turn. One diagonal is enough, since turning all five plates together
// brings each diagonal to it.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdio>

namespace {

using Cells = std::bitset<125>;  // Bit 25 * layer + 5 * row + column.

std::array<std::array<Cells, 4>, 5> plates;
Cells not_west;
Cells not_north;

int distance(const Cells& open) {
  Cells reached = open & Cells(1);
  for (int moves = 0; !reached[124]; ++moves) {
    const Cells next =
        (reached | reached << 25 | reached >> 25 | (reached << 1 & not_west) |
         (reached & not_west) >> 1 | (reached << 5 & not_north) | (reached & not_north) >> 5) &
        open;
    if (next == reached) return -1;
    if (next[124]) return moves + 1;
    reached = next;
  }
  return -1;
}

}  // namespace

int main() {
  for (int cell = 0; cell < 125; ++cell) {
    char digit = 0;
    if (std::scanf(" %c", &digit) != 1) return 1;
    int row = cell / 5 % 5;
    int column = cell % 5;
    not_north[cell] = row > 0;
    not_west[cell] = column > 0;
    for (Cells& turned : plates[cell / 25]) {
      turned[5 * row + column] = digit == '1';
      std::swap(row, column);
      column = 4 - column;
    }
  }
  int best = -1;
  std::array<int, 5> order{0, 1, 2, 3, 4};
  do {
    for (int turns = 0; turns < 1024; ++turns) {
      Cells open;
      for (int layer = 0; layer < 5; ++layer) {
        open |= plates[order[layer]][turns >> 2 * layer & 3] << 25 * layer;
      }
      const int moves = open[124] ? distance(open) : -1;
      if (moves != -1 && (best == -1 || moves < best)) best = moves;
    }
  } while (std::next_permutation(order.begin(), order.end()));
  std::printf("%d\n", best);
}
