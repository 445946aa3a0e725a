// What a run will do: which property is tried on which puzzle, in what order, and for how long.
#pragma once

#include "props/puzzles/corpus.hpp"
#include "verify/families/families.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {

/// A property, and what it asks of one suspect.
struct PlannedProperty {
  const Property* property;
  /// One check counts as this many cases: one for each puzzle that it asks the suspect to solve.
  int cases;
  /// Set if the property needs something that the suspect lacks.
  std::optional<Ability> lacking;
};

/// Agreement comes first.
std::vector<PlannedProperty> plan_properties(const Suspect& suspect, const VerifyOptions& options);

/// The one place that decides how long a run is. Every count includes the saved failures.
struct Budget {
  /// The cases asked for. No case begins after `seconds`.
  std::int64_t cases;
  double seconds;
  /// A quick suspect goes on to this many, until `quick_seconds`.
  std::int64_t most_cases;
  double quick_seconds;
  /// If time runs out before this many, there is no verdict.
  std::int64_t required_cases;
  /// Whether those run past `seconds`.
  bool finishes_required_cases;

  /// The time after which the next case is not begun.
  [[nodiscard]] double deadline(std::int64_t cases_so_far) const;
};

/// A case before its puzzle is drawn, which can be slow and is left to a worker.
struct PlannedCase {
  const PlannedProperty* check;
  /// The puzzle comes from the first of these that is set.
  const SavedCase* saved = nullptr;
  const CorpusEntry* entry = nullptr;
  const Family* family = nullptr;
  /// Its index among the saved cases, or among the generated ones.
  std::int64_t number = 0;
};

/// Saved failures, then the corpus, then generated cases without end. A replay has only the
/// replayed cases.
class Plan {
 public:
  /// Throws std::invalid_argument for an unknown property or family.
  Plan(const Suspect& suspect, const RunOptions& options);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  /// The properties that the options ask for, and those of them that the suspect has the functions
  /// for.
  std::vector<PlannedProperty> requested;
  std::vector<const PlannedProperty*> runnable;
  /// The failures of earlier runs, or the cases to replay.
  SavedFailures saved;
  bool is_replay;
  /// Null if all the families take turns.
  const Family* family = nullptr;
  Budget budget{};

  /// Nothing after the last case of a replay.
  [[nodiscard]] std::optional<PlannedCase> at(std::int64_t index) const;
  [[nodiscard]] Case draw(const PlannedCase& planned, const Checker& checker) const;

  /// True if the properties compare answers with the right ones. Most, checked alone, do not.
  [[nodiscard]] bool compares_answers() const;

 private:
  void add_saved_cases(const RunOptions& options);
  /// Adds the corpus cases. Returns how many cases must run before the suspect can pass.
  std::int64_t add_corpus();
  [[nodiscard]] std::int64_t fixed_cases() const;
  [[nodiscard]] PlannedCase generated(std::int64_t number) const;
  [[nodiscard]] const PlannedProperty* property_for(std::int64_t number) const;
  [[nodiscard]] const Family* family_for(std::int64_t number, const Property& property) const;

  std::vector<PlannedCase> fixed_;
  std::int64_t generated_among_fixed_ = 0;
  std::uint64_t seed_;
  bool against_reference_;
  bool gives_routes_;
};

}  // namespace mazecheck
