// What a run of `verify` found, and its renderings. Text from the suspect stays text in each.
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
};

struct SkippedProperty {
  std::string name{};
  std::string reason{};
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
  /// Empty unless the evidence supports one.
  std::string likely_cause{};
  int open_cells_before_shrinking = 0;
  std::int64_t shrink_runs = 0;
};

struct SlowestCase {
  Puzzle puzzle{};
  std::string origin{};
  double seconds = 0;
};

struct Report {
  Verdict verdict = Verdict::inconclusive;
  std::string suspect{};
  std::uint64_t seed = 0;
  /// How often the suspect was run before shrinking began.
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
};

std::string to_text(const Report& report, bool colour = false);
std::string to_json(const Report& report);
std::string to_junit(const Report& report);
std::string to_svg(const Report& report);

}  // namespace mazecheck
