// Which files make up one program, and which of them is run.
#pragma once

#include "verify/programs/children.hpp"

namespace mazecheck {

struct Submission {
  /// The other paths are relative to this folder.
  std::filesystem::path root{};
  std::filesystem::path main{};
  Paths files{};
  /// The files that are compiled together with `main`.
  Paths companions{};
  /// If not, the files beside `main` are only a guess, and may be someone else's.
  bool is_folder = false;
  /// What was chosen or left out.
  Words notes{};
};

/// In order of name. Throws std::system_error.
Paths entries_of(const std::filesystem::path& folder);

/// A folder with its files, or a source with the headers and modules beside it that it names.
/// Nothing is taken from `others`. Throws std::system_error if it cannot be read, and
/// std::invalid_argument unless it is one program in a known language.
Submission submission_at(const std::filesystem::path& path, const Paths& others);

}  // namespace mazecheck
