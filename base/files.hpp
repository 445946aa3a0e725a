// Reading and writing files. Errors are std::system_error, and name the path and the cause.
#pragma once

#include <filesystem>
#include <mazecheck/solver/text.hpp>

namespace mazecheck {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call, and throws for one that failed.
  Descriptor(int number, const std::string& action);
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

[[noreturn]] void throw_errno(const std::string& action);

/// Points standard input, output and error at /dev/null, as for a copy of this process.
void detach_standard_streams();

/// "-" is standard input. Bytes are handed on as they arrive.
ByteSource open_source(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);
std::vector<Puzzle> read_puzzle_file(const std::filesystem::path& path);

/// In order of name.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// Whether its name begins with a dot.
bool is_hidden(const std::filesystem::path& path);

void write_all(int descriptor, std::string_view text, const std::string& name);
void write_file(const std::filesystem::path& path, std::string_view text);

/// Makes the file appear whole or not at all. Returns false if the name is taken.
bool create_atomically(const std::filesystem::path& path, std::string_view text);

/// A new folder that is removed, with all that is in it, on destruction.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace mazecheck
