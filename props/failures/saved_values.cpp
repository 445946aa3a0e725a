#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mazecheck/props/argument.hpp>
#include <mazecheck/solver/text.hpp>
#include <sstream>

namespace mazecheck {

void SavedValues::put(const std::string& key, const std::vector<int>& numbers) {
  lines.push_back({key, fmt::format("{}", fmt::join(numbers, " "))});
}

void SavedValues::put(const Puzzle& puzzle) { lines.push_back({"puzzle", to_digits(puzzle)}); }

std::string SavedValues::take_text(const std::string& key) {
  const auto line = std::ranges::find(lines, key, &Line::key);
  if (line == lines.end()) {
    throw ParseError(file, {last_taken.number, 1},
                     fmt::format("found too few values, expected a line '# mazecheck {} …'", key));
  }
  last_taken = *line;
  lines.erase(line);
  return last_taken.text;
}

std::vector<int> SavedValues::take(const std::string& key, std::size_t count, int least, int most) {
  std::string text = take_text(key);
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  const std::vector<int> numbers{std::istream_iterator<int>(words), {}};
  const auto fits = [&](int number) { return number >= least && number <= most; };
  require(words.eof() && numbers.size() == count && std::ranges::all_of(numbers, fits),
          fmt::format("{} of the numbers from {} to {}", count, least, most));
  return numbers;
}

Puzzle SavedValues::take_puzzle() {
  const std::string digits = take_text("puzzle");
  require(digits.size() == cube_cells && digits.find_first_not_of("01") == std::string::npos,
          "125 digits");
  return read_puzzles(digits).front();
}

void SavedValues::require(bool is_valid, const std::string& expected) const {
  if (is_valid) return;
  throw ParseError(file, {last_taken.number, 1},
                   fmt::format("found a bad value of '{}', expected {}", last_taken.key, expected));
}

}  // namespace mazecheck
