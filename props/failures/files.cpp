#include "props/failures/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view value_prefix = "# mazecheck ";

// Writing.

std::string value_line(std::string_view key, auto&& value) {
  return fmt::format("{}{} {}\n", value_prefix, key, std::forward<decltype(value)>(value));
}

/// A run of equal puzzles is written once, so that 65,536 calls make a small file.
std::string sequence_text(std::vector<Puzzle> puzzles, const Puzzle& last) {
  puzzles.push_back(last);
  std::string text;
  std::vector<int> repeats;
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    if (index > 0 && puzzles[index] == puzzles[index - 1]) {
      ++repeats.back();
    } else {
      text += to_text(puzzles[index]) + '\n';
      repeats.push_back(1);
    }
  }
  return text + value_line("repeats", fmt::join(repeats, " "));
}

std::string file_text(const Failure& failure) {
  const Property& property = *failure.property;
  const Case& given = failure.given;
  std::string text = property.takes.earlier ? sequence_text(given.earlier, given.puzzle)
                                            : to_text(failure.puzzle());
  if (property.name == "agreement" && failure.wrong_call) return text;

  text += value_line("property", property.name);
  if (!property.takes.earlier && given.puzzle != failure.puzzle()) {
    text += value_line("puzzle", to_digits(given.puzzle));
  }
  if (property.takes.planted) {
    std::vector<int> numbers;
    for (const auto [plate, turns] : given.planted) numbers.insert(numbers.end(), {plate, turns});
    text += value_line("planted", fmt::join(numbers, " "));
  }
  if (property.takes.turns) text += value_line("turns", fmt::join(given.turns, " "));
  if (property.takes.order) text += value_line("order", fmt::join(given.order, " "));
  if (property.takes.corner) text += value_line("corner", given.corner.index());
  if (property.takes.cell) text += value_line("cell", given.cell.index());
  return text;
}

bool is_taken_by_other_text(const fs::path& path, const std::string& text) {
  // If the folder is at fault, this throws.
  if (!fs::exists(fs::symlink_status(path))) return false;
  try {
    return !fs::is_regular_file(path) || read_file(path) != text;
  } catch (const std::system_error&) {
    return true;
  }
}

void write_files(Failure& failure, const fs::path& folder) {
  fs::create_directories(folder);
  const std::string input = file_text(failure);
  const std::string answer = fmt::format("{}\n", failure.answer);
  // The name comes from the puzzle, so that finding it again adds no file.
  for (std::uint64_t tag = hash_of(failure.puzzle());; ++tag) {
    const std::string name =
        fmt::format("open{}-{:08x}", failure.puzzle().open_cells(), tag & 0xffffffff);
    const fs::path in = folder / (name + ".in");
    const fs::path ans = folder / (name + ".ans");
    if (is_taken_by_other_text(in, input) || is_taken_by_other_text(ans, answer)) continue;
    create_atomically(ans, answer);  // First, so that an .in is never without it.
    failure.is_newly_saved = create_atomically(in, input);
    failure.file = in;
    return;
  }
}

// Reading.

/// Values and answers are ASCII, and this finds them in UTF-16 too.
std::string without_nulls(std::string text) {
  std::erase(text, '\0');
  return text;
}

std::vector<int> numbers_in(std::string text) {
  const auto is_separator = [](char letter) {
    return letter != '-' && (letter < '0' || letter > '9');
  };
  std::ranges::replace_if(text, is_separator, ' ');
  std::istringstream words(text);
  return {std::istream_iterator<int>(words), {}};
}

/// The "# mazecheck KEY VALUE" lines of one file.
class Values {
 public:
  Values(const std::string& text, std::string file) : file_(std::move(file)) {
    std::istringstream lines(without_nulls(text));
    std::int64_t number = 1;
    for (std::string line, key; std::getline(lines, line); ++number) {
      if (!line.starts_with(value_prefix)) continue;
      std::istringstream words(line.substr(value_prefix.size()));
      std::string value;
      std::getline(words >> key >> std::ws, value);
      lines_[key] = {number, value.substr(0, value.find_last_not_of(" \t\r") + 1)};
    }
  }

  [[nodiscard]] bool has(const std::string& key) const { return lines_.contains(key); }
  [[nodiscard]] const std::string& text(const std::string& key) const {
    return lines_.at(key).second;
  }

  void require(bool is_valid, const std::string& key, const std::string& expected) const {
    if (is_valid) return;
    throw ParseError(file_, {lines_.at(key).first, 1},
                     fmt::format("found a bad value of '{}', expected {}", key, expected));
  }

  [[nodiscard]] std::vector<int> numbers(const std::string& key, std::size_t count,
                                         int most) const {
    const std::vector<int> found = numbers_in(text(key));
    const auto fits = [&](int number) { return number >= 0 && number <= most; };
    require(found.size() == count && std::ranges::all_of(found, fits), key,
            fmt::format("{} of the numbers from 0 to {}", count, most));
    return found;
  }

 private:
  std::string file_;
  std::map<std::string, std::pair<std::int64_t, std::string>> lines_;
};

SavedCase case_with_values(const std::vector<Puzzle>& puzzles, const Values& values) {
  const auto property = std::ranges::find(properties(), values.text("property"), &Property::name);
  values.require(property != properties().end(), "property", "a name from verify --list");
  Case given{.puzzle = puzzles.back(), .judges_every_call = true};
  if (values.has("repeats")) {
    const std::vector<int> repeats =
        values.numbers("repeats", puzzles.size(), History::most_kept + 1);
    const std::size_t calls = std::accumulate(repeats.begin(), repeats.end(), std::size_t{0});
    values.require(
        repeats.back() > 0 && calls <= History::most_kept + 1, "repeats",
        fmt::format("at most {} calls, the last puzzle among them", History::most_kept + 1));
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      given.earlier.insert(given.earlier.end(), repeats[index], puzzles[index]);
    }
    given.earlier.pop_back();
  } else {
    values.require(puzzles.size() == 1, "property", "it in a file with just one puzzle");
  }
  if (values.has("puzzle")) {
    const std::string& digits = values.text("puzzle");
    values.require(
        digits.size() == cube_cells && digits.find_first_not_of("01") == std::string::npos,
        "puzzle", "125 digits");
    given.puzzle = read_puzzles(digits).front();
  }
  if (values.has("planted")) {
    const std::vector<int> numbers = values.numbers("planted", std::size_t{2} * side, side - 1);
    for (std::size_t layer = 0; layer < side; ++layer) {
      given.planted[layer] = {numbers[2 * layer], numbers[2 * layer + 1] % turn_count};
    }
    values.require(std::ranges::is_permutation(given.planted, given_order, {}, &Placement::plate),
                   "planted", "each plate once");
  }
  if (values.has("turns")) {
    std::ranges::copy(values.numbers("turns", side, turn_count - 1), given.turns.begin());
  }
  if (values.has("order")) {
    std::ranges::copy(values.numbers("order", side, side - 1), given.order.begin());
    values.require(std::ranges::is_permutation(given.order, given_order), "order",
                   "each plate once");
  }
  if (values.has("corner")) {
    given.corner = {Cell::at(values.numbers("corner", 1, cube_cells - 1)[0])};
    values.require(std::ranges::count(cube_corners, Cell(given.corner)) == 1, "corner",
                   "a corner's cell");
  }
  if (values.has("cell")) given.cell = Cell::at(values.numbers("cell", 1, cube_cells - 1)[0]);
  return {puzzles.back(), &*property, std::move(given)};
}

std::vector<SavedCase> cases_in_file(const fs::path& file, ReadOptions options) {
  // The reader refuses endless junk early, so the text is collected as it goes by.
  std::string text;
  const auto source = [&text, read = open_source(file)](std::span<char> buffer) {
    const std::size_t count = read(buffer);
    text.append(buffer.data(), count);
    return count;
  };
  options.name = file.string();
  std::vector<Puzzle> puzzles;
  for (PuzzleReader reader(source, options); const std::optional<Puzzle> puzzle = reader.next();) {
    puzzles.push_back(*puzzle);
  }

  std::vector<SavedCase> cases;
  if (const Values values(text, options.name); values.has("property")) {
    cases.push_back(case_with_values(puzzles, values));
  } else {
    for (const Puzzle& puzzle : puzzles) cases.push_back({puzzle});
  }
  const fs::path ans = fs::path(file).replace_extension(".ans");
  const std::vector<int> answers = file.extension() == ".in" && fs::is_regular_file(ans)
                                       ? numbers_in(without_nulls(read_file(ans)))
                                       : std::vector<int>();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    cases[index].file = file;
    if (index < answers.size()) cases[index].answer = answers[index];
  }
  return cases;
}

bool is_input_file(const fs::path& path) {
  // macOS keeps a file's attributes in a second one, whose name starts with a dot.
  return path.extension() == ".in" && !path.filename().native().starts_with('.');
}

}  // namespace

Failure with_reference_answer(Failure failure) {
  // Every corner gives the same answer over all stackings, and one takes a quarter of the time.
  failure.answer = reference_answer_from(failure.puzzle(), entrance_cell);
  if (failure.wrong_call && failure.wrong().solves_the_puzzle() &&
      failure.answer != failure.expected) {
    throw HarnessError(fmt::format("{} was expected, but the reference answers {} on {}",
                                   failure.expected, failure.answer, to_digits(failure.puzzle())));
  }
  return failure;
}

Failure saved(Failure failure, const fs::path& folder) {
  failure.file.clear();
  try {
    if (!folder.empty()) write_files(failure, folder);
  } catch (const std::system_error& error) {
    failure.why_not_saved = error.what();
  }
  return failure;
}

void remove_superseded(const Failure& failure, const Failure& better) {
  if (!failure.is_newly_saved || better.file.empty() || better.file == failure.file) return;
  std::error_code ignored;
  fs::remove(failure.file, ignored);
  fs::remove(fs::path(failure.file).replace_extension(".ans"), ignored);
}

std::vector<SavedCase> read_cases(const fs::path& path, const ReadOptions& options) {
  if (!fs::is_directory(path)) return cases_in_file(path, options);
  std::set<fs::path> files;
  for (const fs::path& file : fs::recursive_directory_iterator(path)) {
    if (is_input_file(file)) files.insert(file);
  }
  if (files.empty()) throw std::invalid_argument(path.string() + " holds no .in file");
  std::vector<SavedCase> cases;
  for (const fs::path& file : files) {
    std::ranges::move(cases_in_file(file, options), std::back_inserter(cases));
  }
  return cases;
}

SavedFailures load_failures(const fs::path& folder) {
  SavedFailures found;
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(folder, error)) {
    if (!is_input_file(file)) continue;
    try {
      // Reading a pipe would wait for ever.
      if (!fs::is_regular_file(file)) throw std::runtime_error(file.string() + " is not a file");
      std::ranges::move(cases_in_file(file, {}), std::back_inserter(found.cases));
    } catch (const std::runtime_error& unreadable) {
      found.unreadable.emplace_back(unreadable.what());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    found.unreadable.push_back(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  }
  // Sequences come first, while the suspect has nothing else to remember.
  std::ranges::sort(found.cases, {}, [](const SavedCase& one) {
    return std::tuple(one.given.earlier.empty(), one.given.earlier.size(), one.puzzle.open_cells(),
                      one.puzzle, one.file);
  });
  const auto repeated =
      std::ranges::unique(found.cases, [](const SavedCase& a, const SavedCase& b) {
        return a.puzzle == b.puzzle && a.property == nullptr && b.property == nullptr;
      });
  found.cases.erase(repeated.begin(), repeated.end());
  return found;
}

}  // namespace mazecheck
