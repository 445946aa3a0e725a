#include <mazecheck/solver/text.hpp>

namespace mazecheck {

std::string to_text(const Puzzle& puzzle) {
  std::string text(std::size_t{2} * cube_cells, ' ');
  char* out = text.data();
  for (Plate plate : puzzle.plates) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column, plate >>= 1, out += 2) {
        *out = static_cast<char>('0' + (plate & 1));
      }
      out[-1] = '\n';
    }
  }
  return text;
}

std::string to_digits(const Puzzle& puzzle) {
  std::string digits = to_text(puzzle);
  std::erase_if(digits, [](char character) { return character == ' ' || character == '\n'; });
  return digits;
}

}  // namespace mazecheck
