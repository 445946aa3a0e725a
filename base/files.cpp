#include "base/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace mazecheck {

namespace fs = std::filesystem;

void throw_errno(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), action);
}

Descriptor::Descriptor(int number, const std::string& action) : number_(number) {
  if (number < 0) throw_errno(action);
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void detach_standard_streams() {
  const int nowhere = open("/dev/null", O_RDWR);
  if (nowhere < 0) return;
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

ByteSource open_source(const fs::path& path) {
  const std::string action = "cannot read " + (path == "-" ? "standard input" : path.string());
  const auto file =
      std::make_shared<Descriptor>(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                               : open(path.c_str(), O_RDONLY | O_CLOEXEC),
                                   action);
  return [file, action](std::span<char> buffer) {
    const ssize_t count = read(file->number(), buffer.data(), buffer.size());
    if (count < 0) throw_errno(action);
    return static_cast<std::size_t>(count);
  };
}

std::string read_file(const fs::path& path) {
  const ByteSource source = open_source(path);
  std::string text;
  std::array<char, 4096> chunk;
  while (const std::size_t count = source(chunk)) text.append(chunk.data(), count);
  return text;
}

std::vector<Puzzle> read_puzzle_file(const fs::path& path) {
  return read_puzzles(read_file(path), {.name = path.string()});
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw std::system_error(error, "cannot read " + folder.string());
  std::ranges::sort(entries);
  return entries;
}

bool is_hidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

void write_all(int descriptor, std::string_view text, const std::string& name) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) throw_errno("cannot write " + name);
    if (count > 0) text.remove_prefix(count);
  }
}

void write_file(const fs::path& path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
                        "cannot write " + path.string());
  write_all(file.number(), text, path.string());
}

bool create_atomically(const fs::path& path, std::string_view text) {
  const TemporaryFolder staging(path.parent_path());
  const fs::path draft = staging.path() / path.filename();
  write_file(draft, text);
  // Some file systems lack the first way of refusing to replace a file, and others the second.
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0 ||
      link(draft.c_str(), path.c_str()) == 0) {
    return true;
  }
  if (errno != EEXIST) throw_errno("cannot write " + path.string());
  return false;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = fs::absolute(parent / ".mazecheck-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot write in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  // A program may have made a folder that even its owner may not enter or change.
  fs::permissions(path_, fs::perms::owner_all, error);
  for (fs::recursive_directory_iterator entry(path_, error); entry != end(entry);
       entry.increment(error)) {
    if (!fs::is_directory(entry->symlink_status(error))) continue;
    fs::permissions(*entry, fs::perms::owner_all, error);
  }
  fs::remove_all(path_, error);
}

}  // namespace mazecheck
