// A failure is a file. NAME.in holds its puzzle in the judge's format, and NAME.ans the right
// answer. Any other values follow the puzzle as comments; docs/commands.md has the format.
#pragma once

#include <mazecheck/solver/text.hpp>

#include "props/checks/check.hpp"

namespace mazecheck {

struct SavedCase {
  /// The puzzle that was answered wrongly.
  Puzzle puzzle{};
  /// Null for a puzzle that comes without values.
  const Property* property = nullptr;
  Case given{};
  std::filesystem::path file{};
  /// What the `.ans` beside the file says.
  std::optional<int> answer{};
};

/// The failure with the reference's answer filled in. Throws HarnessError if the reference does not
/// bear out the expected one.
Failure with_reference_answer(Failure failure);

/// The failure with its `file` or its `why_not_saved`. No file that exists is ever changed. An
/// empty `folder` saves nothing.
Failure saved(Failure failure, const std::filesystem::path& folder);

/// Removes the files that this run wrote for a failure, once a `better` form of it is saved.
void remove_superseded(const Failure& failure, const Failure& better);

/// The cases in a file, or in every .in file in a folder and below it. Throws for bad input.
std::vector<SavedCase> read_cases(const std::filesystem::path& path,
                                  const ReadOptions& options = {});

struct SavedFailures {
  /// The smallest first.
  std::vector<SavedCase> cases;
  /// One message for each file that was passed over.
  std::vector<std::string> unreadable;
};

/// Those in the folder itself, which need not exist.
SavedFailures load_failures(const std::filesystem::path& folder);

}  // namespace mazecheck
