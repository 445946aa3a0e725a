// What happens after a failure, under every driver.
#pragma once

#include "base/stopwatch.hpp"
#include "props/failures/files.hpp"

namespace mazecheck {

/// A failure that the reference bears out, as small as it could be made.
struct Finding : Failure {
  /// The reference has the same answer to `puzzle()`, and has walked this route.
  Solution best;
  /// What the suspect did when it was asked again, if that was something else.
  std::optional<Reply> when_asked_again{};
  /// Whether it also took too long on this puzzle, at first or when it was asked again.
  bool has_timed_out_too = false;
  /// Whether the run was interrupted before the suspect could be asked again.
  bool is_unrepeated = false;
  struct Shrinking {
    int open_cells_before = 0;
    std::int64_t runs = 0;
    bool is_cut_short = false;
  } shrinking{};
  /// Whether a fresh process fails after the calls of its `Sequence`, and not without them.
  bool needs_earlier_calls = false;
  SavedFile saved{};
};

struct InvestigationOptions {
  /// Where failures are saved. An empty path saves nothing.
  std::filesystem::path folder = default_failures_folder;
  /// Shrinking ends at whichever limit comes first. A `shrink_seconds` of 0 also turns off the
  /// search for earlier calls.
  std::int64_t shrink_runs = INT64_MAX;
  double shrink_seconds = 5;
  /// The clock by which those seconds are counted.
  std::function<double()> clock = std::bind_front(&Stopwatch::seconds, Stopwatch());
  bool shrinks_time_outs = true;
  /// If so, the file holds just the puzzle of the wrong call.
  bool saves_bare_puzzle = false;
  Cancelled interrupted = never_cancelled;
  std::function<void()> on_confirming = [] {};
  /// Is told the number of each try, before that is made.
  std::function<void(std::int64_t)> on_shrinking = [](std::int64_t) {};
  /// Gives puzzles that are likely to fail too. Shrinking tries them first.
  std::function<std::vector<Puzzle>(const WrongCall&)> guess_smaller{};
};

/// Saves the failure at once, confirms it with the reference, finds the earlier calls that it
/// needs, shrinks it, and replaces the file. Throws HarnessError if the reference contradicts the
/// oracle.
Finding investigate(const Checker& checker, Failure failure, const InvestigationOptions& options);

/// The same for `Isolation::Options::on_fatal`, without calling the suspect in this process again.
/// Gives one finding for each call that may be to blame.
std::vector<Finding> investigate_fatal(const Checker& checker, const std::vector<Running>& stuck,
                                       const Reply& reply, const InvestigationOptions& options);

/// Only saves the failure, as `investigate` does first. It is for a driver that looks for a more
/// telling failure before it investigates.
SavedFile save_at_once(const Checker& checker, const Failure& failure,
                       const InvestigationOptions& options);

/// The finding in lines for people: the puzzle and the other values, what the suspect said, what is
/// right, and why it is not saved if it is not.
std::string describe(const Finding& finding, const Callee& callee);

}  // namespace mazecheck
