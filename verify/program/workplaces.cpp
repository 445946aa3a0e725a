#include "verify/program/workplaces.hpp"

namespace mazecheck::judge {

namespace fs = std::filesystem;

Workplaces::Workplaces(const fs::path& input_file, bool shows_current_folder)
    : input_file_(input_file.lexically_normal()), shows_current_folder_(shows_current_folder) {
  const fs::path name = input_file_.filename();
  if (!input_file.empty() &&
      (input_file.is_absolute() || name.empty() || name == "." || name == "..")) {
    throw std::invalid_argument("--input-file: found '" + input_file.string() +
                                "', expected a file name relative to where the program runs");
  }
}

fs::path Workplaces::take() {
  const std::scoped_lock lock(mutex_);
  if (!idle_.empty()) {
    fs::path folder = std::move(idle_.back());
    idle_.pop_back();
    return folder;
  }
  fs::path folder = root_.path() / std::to_string(++count_);
  // A name such as ../input.txt must stay within this run's own folders too.
  for (const fs::path& part : input_file_) {
    if (part == "..") folder /= "inner";
  }
  fs::create_directories(folder);
  fs::create_directories((folder / input_file_).parent_path());
  if (!shows_current_folder_) return folder;
  // Each folder on the way to the input shows its other entries. The user's own file of that name
  // must never be written through a link.
  fs::path way;
  for (const fs::path& part : input_file_) {
    std::error_code missing;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(fs::current_path() / way, missing)) {
      const fs::path name = entry.path().filename();
      const fs::path link = folder / way / name;
      if (name != part && !fs::exists(fs::symlink_status(link))) {
        fs::create_symlink(entry.path(), link);
      }
    }
    if (part == "..") break;
    way /= part;
  }
  return folder;
}

void Workplaces::lend(std::string_view input, const std::function<void(const fs::path&)>& run) {
  fs::path folder = take();
  if (!input_file_.empty()) write_file(folder / input_file_, input);
  run(folder);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(folder));
}

}  // namespace mazecheck::judge
