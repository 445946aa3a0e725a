// A failure is a file. NAME.in holds its puzzle in the input format of the online judge that set
// the problem, and NAME.ans the right answer. Any other values follow the puzzle as comments;
// docs/commands.md has the format.
#pragma once

#include <filesystem>
#include <mazecheck/solver/text.hpp>

#include "props/checks/check.hpp"

namespace mazecheck {

inline const std::filesystem::path default_failures_folder = "mazecheck-failures";

struct SavedFile {
  /// Empty if nothing was saved.
  std::filesystem::path path{};
  /// False if an earlier run had saved the same file.
  bool is_new = false;
  std::string why_not_saved{};
};

/// No file that exists is ever changed. An empty `folder` saves nothing.
SavedFile save_failure(const Failure& failure, int answer, const std::filesystem::path& folder);

/// Removes the file and its `.ans`, if this run wrote them.
void remove_if_new(const SavedFile& saved);

struct SavedCase {
  /// The puzzle that was answered wrongly.
  Puzzle puzzle{};
  /// Null for a puzzle that comes without values.
  const Property* property = nullptr;
  Case values{};
  std::filesystem::path file{};
  /// What the `.ans` beside the file says.
  std::optional<int> answer{};
};

using Properties = std::vector<const Property*>;

/// The cases in one file's bytes. Its values must be for one of the `known`. Throws ParseError.
std::vector<SavedCase> cases_in(const ByteSource& source, const ReadOptions& options,
                                const Properties& known = properties());

/// The cases in a file, or in every file of puzzles in a folder and below it. `on_note` is told of
/// each other file. Throws for bad input.
std::vector<SavedCase> read_cases(const std::filesystem::path& path,
                                  const ReadOptions& options = {});

struct SavedFailures {
  /// The smallest first.
  std::vector<SavedCase> cases;
  /// One message for each file that was passed over.
  std::vector<std::string> unreadable;
};

/// Those in the folder itself, which need not exist.
SavedFailures load_failures(const std::filesystem::path& folder,
                            const Properties& known = properties());

}  // namespace mazecheck
