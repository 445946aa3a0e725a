#include <fmt/core.h>

#include "verify/base/files.hpp"
#include "verify/strength/test_data.hpp"

namespace mazecheck::judge {

namespace fs = std::filesystem;

void require_empty(const fs::path& folder) {
  if (folder.empty()) throw std::invalid_argument("the folder's name is empty");
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  if (!fs::is_empty(folder)) throw std::invalid_argument(folder.string() + " is not empty");
}

void write_test_cases(const std::vector<TestCase>& cases, const fs::path& folder) {
  require_empty(folder);
  std::vector<fs::path> created;
  const auto create = [&](const std::string& name, const std::string& text) {
    if (!create_atomically(folder / name, text)) {
      throw std::invalid_argument(folder.string() + " is not empty");
    }
    created.push_back(folder / name);
  };
  try {
    fs::path ancestor;
    for (const fs::path& part : folder) {
      ancestor /= part;
      if (!fs::is_directory(ancestor) && fs::create_directory(ancestor)) {
        created.push_back(ancestor);
      }
    }
    std::string table =
        "# Test data\n\n| Case | Answer | Open cells | What it is for |\n|---|---|---|---|\n";
    for (const auto& [name, puzzle, answer, purpose] : cases) {
      create(name + ".in", to_text(puzzle));
      create(name + ".ans", fmt::format("{}\n", answer));
      table += fmt::format("| {} | {} | {} | {} |\n", name, answer, puzzle.open_cells(), purpose);
    }
    create("README.md", table);
  } catch (...) {
    std::error_code ignored;
    for (; !created.empty(); created.pop_back()) fs::remove(created.back(), ignored);
    throw;
  }
}

}  // namespace mazecheck::judge
