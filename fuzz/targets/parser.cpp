// The reader, on any bytes.
#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "fuzz/target.hpp"
#include "solver/text/parser.hpp"

namespace mazecheck::fuzz {
namespace {

struct Reading {
  std::vector<Puzzle> puzzles;
  std::optional<text::Failure> failure;
  bool operator==(const Reading&) const = default;
};

/// Hands the parser pieces of 1 to `longest_piece` bytes.
Reading read(std::string_view text, bool strict, std::size_t longest_piece) {
  const auto source = [&text, longest_piece](std::span<char> buffer) {
    const std::size_t piece = text.size() * 7 % longest_piece + 1;
    const std::size_t count = text.copy(buffer.data(), std::min(buffer.size(), piece));
    text.remove_prefix(count);
    return count;
  };
  // PuzzleReader only adds the exceptions, which under ASan cost several times all the rest.
  text::Parser parser(source, strict, [](std::int64_t) {});
  Reading reading;
  while (const std::optional<Puzzle> puzzle = parser.next()) reading.puzzles.push_back(*puzzle);
  reading.failure = parser.failure();
  return reading;
}

std::size_t line_length(std::string_view text) {
  return std::ranges::find_if(text, [](char byte) { return byte == '\r' || byte == '\n'; }) -
         text.begin();
}

/// Lines and columns are counted in bytes here, which can only overstate them.
bool lies_inside(std::string_view text, TextPosition position) {
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  for (std::int64_t line = 1; line < position.line; ++line) {
    const std::size_t end = line_length(text);
    if (end == text.size()) return false;
    text.remove_prefix(end + (!is_utf16 && text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  if (!is_utf16) text = text.substr(0, line_length(text));
  return position.line >= 1 && position.column >= 1 && position.column <= std::ssize(text) + 1;
}

Reading checked_reading(std::string_view text, bool strict) {
  Reading reading = read(text, strict, SIZE_MAX);
  if (reading != read(text, strict, 1 + text.size() % 61)) {
    fail("the reading depends on the chunks");
  }
  if (reading.failure &&
      !lies_inside(text, {reading.failure->line, reading.failure->problem.column})) {
    fail("an error lies outside the input", reading.failure->problem.found);
  }
  if (!reading.failure && reading.puzzles.empty()) fail("nothing was read, without an error");
  return reading;
}

void check(std::string_view text) {
  const Reading lenient = checked_reading(text, false);
  std::string written;
  for (const Puzzle& puzzle : lenient.puzzles) written += to_text(puzzle);
  if (!written.empty() && read(written, true, SIZE_MAX).puzzles != lenient.puzzles) {
    fail("puzzles change when written and read again", written);
  }
  const Reading strict = checked_reading(text, true);
  if (!strict.failure && (strict != lenient || written != text)) {
    fail("strict mode accepts what lenient mode reads differently");
  }
}

}  // namespace
}  // namespace mazecheck::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  mazecheck::fuzz::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
