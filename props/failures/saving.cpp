#include <fmt/format.h>

#include "base/files.hpp"
#include "props/failures/files.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

std::string file_text(const Failure& failure) {
  const Puzzle puzzle = failure.puzzle();
  if (failure.property == &agreement_property() && failure.wrong) return to_text(puzzle);

  const SavedValues values = write_case(*failure.property, failure.values);
  SavedValues head;
  std::string text;
  if (takes<Sequence>(*failure.property)) {
    // A run of equal puzzles is written once, so that 65,536 calls make a small file.
    std::vector<Puzzle> asked = values.earlier;
    asked.push_back(puzzle);
    std::vector<int> repeats;
    for (std::size_t index = 0; index < asked.size(); ++index) {
      if (index == 0 || asked[index] != asked[index - 1]) {
        text += to_text(asked[index]) + '\n';
        repeats.push_back(0);
      }
      ++repeats.back();
    }
    head.put("repeats", repeats);
  } else {
    text = to_text(puzzle);
  }

  std::vector<SavedValues::Line> lines = head.lines;
  lines.push_back({"property", failure.property->name});
  const bool has_one_puzzle =
      std::ranges::count(values.lines, "puzzle", &SavedValues::Line::key) == 1;
  for (const SavedValues::Line& line : values.lines) {
    const bool is_written_above = has_one_puzzle && line.text == to_digits(puzzle);
    if (!is_written_above) lines.push_back(line);
  }
  for (const auto& line : lines) text += fmt::format("# mazecheck {} {}\n", line.key, line.text);
  return text;
}

bool is_taken_by_other_text(const fs::path& path, const std::string& text) {
  // This throws if the folder itself cannot be searched, which no other name would mend.
  if (!fs::exists(fs::symlink_status(path))) return false;
  try {
    return !fs::is_regular_file(path) || read_file(path) != text;
  } catch (const std::system_error&) {
    return true;
  }
}

}  // namespace

SavedFile save_failure(const Failure& failure, int answer, const fs::path& folder) try {
  if (folder.empty()) return {};
  fs::create_directories(folder);
  const std::string input = file_text(failure);
  const std::string output = fmt::format("{}\n", answer);
  // The name comes from the puzzle, so that finding it again adds no file.
  for (std::uint64_t tag = hash_of(failure.puzzle());; ++tag) {
    const std::string name =
        fmt::format("open{}-{:08x}", failure.puzzle().open_cells(), tag & 0xffffffff);
    const fs::path in = folder / (name + ".in");
    const fs::path ans = folder / (name + ".ans");
    if (is_taken_by_other_text(in, input) || is_taken_by_other_text(ans, output)) continue;
    create_atomically(ans, output);  // First, so that an .in is never without it.
    return {in, create_atomically(in, input)};
  }
} catch (const std::system_error& error) {
  return {.why_not_saved = error.what()};
}

void remove_if_new(const SavedFile& saved) {
  if (!saved.is_new) return;
  std::error_code ignored;
  fs::remove(saved.path, ignored);
  fs::remove(fs::path(saved.path).replace_extension(".ans"), ignored);
}

}  // namespace mazecheck
