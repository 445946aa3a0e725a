// Accepts exactly 25 lines of five digits 0 or 1 with single spaces, and nothing after them.
#include <cstdio>

int main() {
  constexpr int valid = 42;
  constexpr int invalid = 43;
  for (int cell = 0; cell < 125; ++cell) {
    const int digit = std::getchar();
    const int blank = std::getchar();
    if ((digit == '0' || digit == '1') && blank == (cell % 5 == 4 ? '\n' : ' ')) continue;
    (void)std::fprintf(stderr, "line %d: cell %d is not as the format says\n", cell / 5 + 1,
                       cell % 5 + 1);
    return invalid;
  }
  if (std::getchar() == EOF) return valid;
  (void)std::fputs("there is more after line 25\n", stderr);
  return invalid;
}
