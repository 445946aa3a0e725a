#include "base/files.hpp"
#include "verify/strength/test_data.hpp"

namespace mazecheck::judge {

namespace fs = std::filesystem;

void require_empty(const fs::path& folder) {
  if (folder.empty()) throw std::invalid_argument("the folder's name is empty");
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  if (!fs::is_empty(folder)) throw std::invalid_argument(folder.string() + " is not empty");
}

void write_files(const Files& files, const fs::path& folder) {
  require_empty(folder);
  std::vector<fs::path> created;
  try {
    for (const auto& [name, text] : files) {
      fs::path ancestor;
      for (const fs::path& part : (folder / name).parent_path()) {
        ancestor /= part;
        if (!fs::is_directory(ancestor) && fs::create_directory(ancestor)) {
          created.push_back(ancestor);
        }
      }
      if (!create_atomically(folder / name, text)) {
        throw std::invalid_argument(folder.string() + " is not empty");
      }
      created.push_back(folder / name);
    }
  } catch (...) {
    std::error_code ignored;
    for (; !created.empty(); created.pop_back()) fs::remove(created.back(), ignored);
    throw;
  }
}

}  // namespace mazecheck::judge
