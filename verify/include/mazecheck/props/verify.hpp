// Checks a suspect against the properties, and shrinks and explains what it gets wrong.
#pragma once

#include <mazecheck/props/report.hpp>
#include <mazecheck/props/suspect.hpp>

namespace mazecheck {

struct VerifyOptions {
  std::uint64_t seed = 1;
  /// The run ends at whichever comes first. A case that has begun is finished. While `seconds`
  /// is left as it is, so are the 50 or so cases that a pass needs.
  std::int64_t cases = 500;
  double seconds = 60;
  /// With more than one, the suspect is called from several threads at once.
  int jobs = 1;

  /// One property's name, or empty for all.
  std::string property{};
  /// One family's name, or empty for all.
  std::string family{};
  bool use_corpus = true;
  /// If not empty, just these puzzles are tried.
  std::vector<Puzzle> replay{};

  /// Shrinking ends at whichever comes first.
  std::int64_t shrink_runs = 2000;
  double shrink_seconds = 15;
  /// The time spent looking for a likely cause; 0 for none.
  double explain_seconds = 20;

  /// Where failures are saved, and looked for first; empty for neither.
  std::filesystem::path out = "mazecheck-failures";
  /// Gives the command that replays a saved failure of a property.
  std::function<std::string(const std::filesystem::path&, std::string_view)> replay_command{};

  /// Is told, on the calling thread, what the run is doing and how often it has done it.
  std::function<void(std::string_view activity, std::int64_t count)> on_progress{};
  /// Once this is true, the run reports what it has found so far.
  Cancelled interrupted{};

  /// A suspect that finishes `cases` sooner goes on until this time, or to 750,000 cases.
  double quick_seconds = 0;
};

/// Throws std::invalid_argument for options that make no sense.
Report verify(const Suspect& suspect, const VerifyOptions& options = {});

namespace detail {
std::vector<std::string> properties_for(const Suspect& suspect);
}  // namespace detail

}  // namespace mazecheck
