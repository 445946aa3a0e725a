// All that mazecheck needs of rc::detail, for which RapidCheck has no public form.
#pragma once

#include "props/properties.hpp"

namespace mazecheck {

/// How a property's body ended.
struct BodyResult {
  enum class Kind : std::uint8_t { holds, fails, discarded, skipped };
  Kind kind;
  /// The assertion that failed, and what RC_LOG was told.
  std::string message{};
  /// From RC_TAG and RC_CLASSIFY.
  std::vector<std::string> tags{};
};

/// Runs a body as RapidCheck would, but on any thread and outside its runner too. Throws
/// std::invalid_argument if the body draws with `*gen`, since that value could not be saved.
BodyResult run_body(const Property& property, Solver& solver, const Case& values);

/// Runs `draw` while no property body is running. A generator that uses rc::gen::exec needs this,
/// since it changes state that running bodies read.
void while_no_body_runs(const std::function<void()>& draw);

/// What RC_PARAMS asks for.
struct RunnerSettings {
  /// It is fresh unless one is given.
  std::uint64_t seed;
  /// If set, it replaces each property's own number.
  std::optional<int> cases;
  /// A run gives up once RC_PRE has discarded more than this many times its cases.
  int discard_ratio = 10;
  int max_size = rc::kNominalSize;
  bool shrinks = true;
  /// These two print a dot for each case, and for each try of shrinking.
  bool shows_cases = false;
  bool shows_shrinking = false;
};

struct TestResult {
  /// What is wrong, if anything is.
  std::optional<std::string> problem;
  int passed_cases;
  /// For a pass: RapidCheck's summary, with its table of tags.
  std::string summary{};
};

/// RapidCheck's runner, with a count of our choice. It stops at the first failure and leaves it
/// unshrunk, so that it can be saved first. An exception from `check` passes through.
TestResult run_cases(const Property& property, const RunnerSettings& settings,
                     const std::function<BodyResult(const Case&)>& check);

}  // namespace mazecheck
