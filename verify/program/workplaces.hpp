// Working folders for a program's runs, so that runs at the same time share no files.
#pragma once

#include <mutex>

#include "base/files.hpp"

namespace mazecheck::judge {

class Workplaces {
 public:
  /// If `input_file` is not empty, each run finds its input under that name. With
  /// `shows_current_folder`, it also finds links to everything else in the current folder. Throws
  /// std::invalid_argument for a name that would lie outside.
  Workplaces(const std::filesystem::path& input_file, bool shows_current_folder);

  /// Calls `run` with a folder that nobody else is using.
  void lend(std::string_view input, const std::function<void(const std::filesystem::path&)>& run);

 private:
  std::filesystem::path take();

  TemporaryFolder root_;
  std::filesystem::path input_file_;
  bool shows_current_folder_;
  std::mutex mutex_;
  std::vector<std::filesystem::path> idle_;
  int count_ = 0;
};

}  // namespace mazecheck::judge
