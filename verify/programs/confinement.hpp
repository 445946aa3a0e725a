// Keeps a source and its compiler to a folder of their own, by Landlock.
#pragma once

#include "base/files.hpp"
#include "verify/programs/words.hpp"

namespace mazecheck {

/// Whether the path is that folder or lies below it, going by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

fs::path home_folder();

bool has_landlock();

/// What a program may use besides its own folder. At first that is the system.
class Confinement {
 public:
  explicit Confinement(bool is_wanted);

  [[nodiscard]] bool is_on() const { return is_on_; }
  /// Lets it read and run what is there.
  void admit(const fs::path& path);
  /// The same for the entries that match any of the shell patterns, which spaces separate.
  void admit_matches(const fs::path& folder, const std::string& patterns);
  /// The same for a program, and for the parts of its installation that it needs.
  void admit_installation_of(const fs::path& program);
  [[nodiscard]] bool allows(const fs::path& real_path, bool writes) const;

  /// Gives a `Command::prepare` that confines the child for good.
  [[nodiscard]] std::function<bool()> entrance_to(const fs::path& writable) const;

 private:
  struct Place {
    fs::path real_path;
    /// It stays open, since some file systems, such as WSL's /mnt/c, drop a closed file's rule.
    Descriptor file;
    std::uint64_t rights;
  };
  bool is_on_;
  std::vector<Place> places_;
};

}  // namespace mazecheck
