// What a run of `verify` found, and its output formats. Every format escapes the suspect's output.
#pragma once

#include <filesystem>
#include <map>
#include <mazecheck/props/suspect.hpp>
#include <optional>
#include <string>
#include <vector>

namespace mazecheck {

struct PropertyResult {
  std::string name{};
  std::int64_t cases = 0;
  bool passed = true;
  /// Over all jobs.
  double seconds = 0;
};

struct SkippedProperty {
  std::string name{};
  std::string reason{};
};

/// Five plates side by side, with a walk through them if they are stacked.
struct Illustration {
  std::string caption{};
  Puzzle plates{};
  Route route{};
  /// The cells at which the walk breaks a rule.
  std::vector<Cell> marked{};
};

struct Counterexample {
  std::string property{};
  Puzzle puzzle{};
  int expected = no_route;
  /// What the suspect answered, or what happened instead.
  std::string actual{};
  /// What is wrong, where `expected` and `actual` do not say it all.
  std::string detail{};
  /// What the suspect wrote to standard error.
  std::string errors{};
  /// A best stacking and route that the reference has checked, if there is one to show.
  std::optional<Solution> solution{};
  /// The saved `.in`, with the `.ans` beside it; empty if it was not saved.
  std::filesystem::path file{};
  std::string replay{};
  /// Empty unless experiments on the suspect confirmed a cause.
  std::string likely_cause{};
  int open_cells_before_shrinking = 0;
  std::int64_t shrink_runs = 0;
  /// Set where the right answer is `no_route`.
  std::string why_no_route{};
  /// Either the illegal route that would give the suspect's answer, or the other puzzle that the
  /// property asked about.
  std::optional<Illustration> illustration{};
  /// How many calls must come before `puzzle` for it to fail. The saved file holds them all.
  std::int64_t earlier_calls = 0;
};

struct SlowestCase {
  Puzzle puzzle{};
  std::string origin{};
  double seconds = 0;
  /// Known only of an outside program, as is its peak memory.
  std::optional<double> cpu_seconds{};
};

struct Report {
  Verdict verdict = Verdict::inconclusive;
  std::string suspect{};
  std::uint64_t seed = 0;
  /// One for each puzzle asked before shrinking began, and two for a sequence of any length.
  std::int64_t cases = 0;
  double seconds = 0;
  bool interrupted = false;
  /// The properties that ran. The others are in `skipped`.
  std::vector<PropertyResult> properties{};
  std::vector<SkippedProperty> skipped{};
  /// How many cases had each answer.
  std::map<int, std::int64_t> answers{};
  std::optional<SlowestCase> slowest{};
  std::optional<Counterexample> counterexample{};
  std::vector<std::string> notes{};
  /// For a pass: the share (0 to 1) of the corpus's mutants that this run's corpus puzzles expose.
  /// It is not the probability that the suspect is right.
  std::optional<double> mistakes_exposed{};
  std::optional<std::int64_t> peak_memory_bytes{};
};

std::string to_text(const Report& report, bool colour = false);
std::string to_json(const Report& report);
std::string to_junit(const Report& report);
std::string to_svg(const Report& report);

}  // namespace mazecheck
