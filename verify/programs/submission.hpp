// Which files belong to one program, and which of them is run.
#pragma once

#include <set>

#include "verify/programs/words.hpp"

namespace mazecheck {

struct Submission {
  /// Throws std::system_error if the source or folder cannot be read, and std::invalid_argument
  /// unless it is one program in a known language.
  Submission(const fs::path& path, const Paths& not_its_own);

  /// Why the program may not have a file or folder that exists. Empty if it may.
  [[nodiscard]] std::string why_withheld(const fs::path& path) const;
  /// Throws as above.
  [[nodiscard]] std::string text_of(const fs::path& source) const;
  /// For a source that was named alone. Gives whether there are any.
  bool add_companions();

  bool is_folder;
  /// The folder that was named, or the one that holds the source that was named.
  fs::path root;
  /// What it never gets, such as a classmate's work.
  Paths others;
  // The rest is relative to the root.
  fs::path main;
  /// The sources that are compiled together with `main`.
  Paths companions;
  std::set<fs::path> folders;
};

}  // namespace mazecheck
