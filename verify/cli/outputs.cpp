#include "verify/cli/outputs.hpp"

#include <fstream>

#include "base/files.hpp"

namespace mazecheck::cli {
namespace {

namespace fs = std::filesystem;

bool is_of_kind(const std::string& file, OutputKind kind) {
  std::string start(200, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  const std::size_t tag = start.starts_with("<?xml") ? start.find('<', 1) : 0;
  return tag != std::string::npos && start.substr(tag).starts_with(kind.first_tag);
}

// Standard output may be a file that already holds something, and is still meant to be written.
bool holds_data(const std::string& file) {
  const bool is_stream = file.starts_with("/dev/std") || file.starts_with("/dev/fd/");
  return !is_stream && fs::is_regular_file(file) && !fs::is_empty(file);
}

}  // namespace

std::string why_not_writable(const std::string& file, OutputKind kind) {
  const fs::path folder = fs::absolute(file).parent_path();
  if (fs::is_directory(file)) return file + " is a folder";
  if (!fs::is_directory(folder)) return "there is no folder " + folder.string();
  if (!holds_data(file) || is_of_kind(file, kind)) return "";
  return file + " is not " + std::string(kind.name) + ", and would be overwritten; name a new file";
}

std::string why_not_a_folder(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored) ? path + " is not a folder"
                                                                       : "";
}

void void_old_report(const std::string& file, OutputKind kind) {
  if (!holds_data(file) || !is_of_kind(file, kind)) return;
  write_file(file, kind.render({.notes = {"The run ended before it could write its report."}}));
}

}  // namespace mazecheck::cli
