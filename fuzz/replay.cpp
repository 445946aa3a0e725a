// Stands in for libFuzzer in the ordinary build: runs a target on files, and on the files in
// folders.
#include <iostream>
#include <span>
#include <vector>

#include "base/files.hpp"
#include "fuzz/target.hpp"

namespace {

namespace fs = std::filesystem;

void replay(const fs::path& file) {
  std::cerr << file.string() << '\n';
  const std::string text = mazecheck::read_file(file);
  // A string has room past its end, which would hide a read out of bounds.
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
}

}  // namespace

int main(int argc, char** argv) try {
  int count = 0;
  for (const fs::path path : std::span(argv, argc).subspan(1)) {
    const bool is_folder = fs::is_directory(path);
    for (const fs::path& file : is_folder ? mazecheck::entries_of(path) : std::vector{path}) {
      if (is_folder && !fs::is_regular_file(file)) continue;
      replay(file);
      ++count;
    }
  }
  std::cerr << "replayed " << count << " inputs\n";
  return count > 0 ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
