#include "verify/run/store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck {

namespace fs = std::filesystem;

std::vector<Puzzle> load_failures(const fs::path& folder, std::vector<std::string>& notes) {
  std::vector<Puzzle> puzzles;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() != ".in") continue;
    try {
      // Reading a pipe would wait for ever.
      if (!entry.is_regular_file()) {
        throw std::runtime_error(entry.path().string() + " is not a file");
      }
      for (const Puzzle& puzzle : read_puzzle_file(entry.path())) puzzles.push_back(puzzle);
    } catch (const std::runtime_error& unreadable) {
      notes.push_back(fmt::format("A saved failure was passed over: {}.", unreadable.what()));
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    notes.push_back(fmt::format("Cannot read {}: {}.", folder.string(), error.message()));
  }
  std::ranges::sort(puzzles, {},
                    [](const Puzzle& puzzle) { return std::pair(puzzle.open_cells(), puzzle); });
  puzzles.erase(std::unique(puzzles.begin(), puzzles.end()), puzzles.end());
  return puzzles;
}

fs::path save_failure(const fs::path& folder, const Puzzle& puzzle, int answer) {
  fs::create_directories(folder);
  const std::string input = to_text(puzzle);
  const std::string expected = fmt::format("{}\n", answer);
  const auto differs = [](const fs::path& path, const std::string& text) {
    try {
      return fs::exists(fs::symlink_status(path)) &&
             (!fs::is_regular_file(path) || read_file(path) != text);
    } catch (const std::system_error&) {
      // A file that cannot be read takes up its name. If the folder is at fault, this throws.
      return fs::exists(fs::symlink_status(path));
    }
  };
  // The name comes from the puzzle, so that finding it again adds no file.
  for (std::uint64_t tag = hash_of(puzzle);; ++tag) {
    const std::string name = fmt::format("open{}-{:08x}", puzzle.open_cells(), tag & 0xffffffff);
    fs::path in = folder / (name + ".in");
    const fs::path ans = folder / (name + ".ans");
    if (differs(in, input) || differs(ans, expected)) continue;
    create_atomically(ans, expected);  // First, so that an .in is never without it.
    create_atomically(in, input);
    return in;
  }
}

}  // namespace mazecheck
