// Keeps a source and its compiler to a folder of their own, by Landlock.
#pragma once

#include "base/files.hpp"

namespace mazecheck {

using Paths = std::vector<std::filesystem::path>;

struct Confinement {
  /// All that it may change.
  std::filesystem::path writable{};
  /// What it may read and run, besides that folder and the system.
  Paths readable{};
  /// The size at which a file that it writes is cut off.
  std::int64_t file_bytes = 0;
  /// Without Landlock, only that size is enforced.
  bool uses_landlock = true;
};

bool has_landlock();

/// A program, and the parts of its installation that it needs to run.
Paths installation_of(const std::filesystem::path& program);

/// A confinement, made ready by the parent for one child.
class Ruleset {
 public:
  explicit Ruleset(const Confinement& confinement);

  /// Confines the calling process for good, or sets errno and returns false. It makes only system
  /// calls, so it may follow a vfork.
  [[nodiscard]] bool enter() const;

 private:
  Descriptor rules_;
  std::int64_t file_bytes_;
};

}  // namespace mazecheck
