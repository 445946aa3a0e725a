#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <numeric>
#include <set>
#include <sstream>

#include "base/files.hpp"
#include "props/failures/files.hpp"
#include "solver/text/decoder.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

/// As UTF-8, with line feeds and no byte-order mark.
std::string plain_text(std::string_view bytes) {
  std::string text;
  for (text::Decoder decoder(text::source_of(bytes), true); decoder.append_to(text);) {
  }
  boost::erase_all(text, "\ufeff");
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

SavedValues values_in(std::string_view bytes, const std::string& file) {
  SavedValues values{.file = file};
  std::istringstream lines(plain_text(bytes));
  std::int64_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    std::istringstream words(line);
    char hash = 0;
    std::string name;
    SavedValues::Line value{"", "", number};
    if (!(words >> hash >> name >> value.key) || hash != '#' || name != "mazecheck") continue;
    std::getline(words, value.text);
    boost::trim(value.text);
    values.lines.push_back(value);
  }
  return values;
}

bool has_key(const SavedValues& values, std::string_view key) {
  return std::ranges::count(values.lines, key, &SavedValues::Line::key) > 0;
}

SavedCase case_with_values(const std::vector<Puzzle>& puzzles, SavedValues values,
                           const Properties& known) {
  std::string name = values.take_text("property");
  if (name == "gradual-opening") name = forced_route_property().name;  // As version 2 saved it.
  const auto property = std::ranges::find(known, name, &Property::name);
  values.require(property != known.end(),
                 known.size() == 1 ? known[0]->name : "a name from verify --list");
  if (has_key(values, "repeats")) {
    constexpr int most = Sequence::most_earlier + 1;
    const std::vector<int> repeats = values.take("repeats", puzzles.size(), 0, most);
    values.require(repeats.back() > 0 && std::reduce(repeats.begin(), repeats.end(), 0LL) <= most,
                   fmt::format("at most {} calls, the last puzzle among them", most));
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      values.earlier.insert(values.earlier.end(), repeats[index], puzzles[index]);
    }
    values.earlier.pop_back();
  } else {
    values.require(puzzles.size() == 1, "it in a file with just one puzzle");
  }
  if (!has_key(values, "puzzle")) {
    values.lines.push_back({"puzzle", to_digits(puzzles.back()), values.last_taken.number});
  }
  return {puzzles.back(), *property, read_case(**property, std::move(values))};
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return boost::iequals(path.extension().native(), extension);
}

std::vector<SavedCase> cases_in_file(const fs::path& file, ReadOptions options,
                                     const Properties& known) {
  options.name = file.string();
  std::vector<SavedCase> cases = cases_in(open_source(file), options, known);
  std::istringstream answers;
  for (const char* extension : {".ans", ".ANS"}) {
    const fs::path ans = fs::path(file).replace_extension(extension);
    if (has_extension(file, ".in") && fs::is_regular_file(ans)) {
      answers.str(plain_text(read_file(ans)));
    }
  }
  for (SavedCase& one : cases) {
    one.file = file;
    if (int answer = 0; answers >> answer) one.answer = answer;
  }
  return cases;
}

/// Reading a pipe would wait for ever.
void require_regular(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw std::invalid_argument(file.string() + " is not a file");
}

}  // namespace

std::vector<SavedCase> cases_in(const ByteSource& source, const ReadOptions& options,
                                const Properties& known) {
  // The input may be endless junk, which the reader refuses early. So it is not read in advance:
  // its bytes are collected as the reader takes them.
  std::string bytes;
  const auto collecting = [&](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    bytes.append(buffer.data(), count);
    return count;
  };
  std::vector<Puzzle> puzzles;
  for (PuzzleReader reader(collecting, options); const std::optional<Puzzle> one = reader.next();) {
    puzzles.push_back(*one);
  }
  const SavedValues values = values_in(bytes, options.name);
  if (has_key(values, "property")) return {case_with_values(puzzles, values, known)};
  std::vector<SavedCase> cases(puzzles.size());
  std::ranges::transform(puzzles, cases.begin(), [](const Puzzle& one) { return SavedCase{one}; });
  return cases;
}

std::vector<SavedCase> read_cases(const fs::path& path, const ReadOptions& options) {
  if (!fs::is_directory(path)) return cases_in_file(path, options, properties());
  std::set<fs::path> files;
  std::set<fs::path> input_stems;
  for (fs::recursive_directory_iterator entry(path,
                                              fs::directory_options::follow_directory_symlink);
       entry != end(entry); ++entry) {
    // A hidden name is macOS's file of attributes, or a draft that mazecheck is still writing.
    if (is_hidden(*entry)) entry.disable_recursion_pending();
    if (is_hidden(*entry) || fs::is_directory(*entry)) continue;
    files.insert(*entry);
    if (has_extension(*entry, ".in")) input_stems.insert(fs::path(*entry).replace_extension());
  }

  std::vector<SavedCase> cases;
  for (const fs::path& file : files) {
    const bool is_input = has_extension(file, ".in");
    // Such a file is an input's answer or description.
    if (!is_input && input_stems.contains(fs::path(file).replace_extension())) continue;
    try {
      require_regular(file);
      std::ranges::move(cases_in_file(file, is_input ? options : ReadOptions(), properties()),
                        std::back_inserter(cases));
    } catch (const std::exception& error) {
      if (is_input) throw;
      if (options.on_note) options.on_note(std::string("not a case: ") + error.what());
    }
  }
  if (cases.empty()) throw std::invalid_argument(path.string() + " holds no .in file");
  return cases;
}

SavedFailures load_failures(const fs::path& folder, const Properties& known) {
  SavedFailures found;
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(folder, error)) {
    if (!has_extension(file, ".in") || is_hidden(file)) continue;
    try {
      require_regular(file);
      std::ranges::move(cases_in_file(file, {}, known), std::back_inserter(found.cases));
    } catch (const std::exception& unreadable) {
      found.unreadable.emplace_back(unreadable.what());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    found.unreadable.push_back(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  }
  // Sequences come first, while the suspect has nothing else to remember.
  std::ranges::sort(found.cases, {}, [](const SavedCase& one) {
    const auto* sequence = argument_in<Sequence>(one.values);
    return std::tuple(sequence == nullptr ? SIZE_MAX : sequence->earlier.size(),
                      one.puzzle.open_cells(), one.puzzle, one.file);
  });
  const auto repeated =
      std::ranges::unique(found.cases, [](const SavedCase& a, const SavedCase& b) {
        return a.puzzle == b.puzzle && a.property == nullptr && b.property == nullptr;
      });
  found.cases.erase(repeated.begin(), repeated.end());
  return found;
}

}  // namespace mazecheck
