// What a run will do: which property is tried on which puzzle, in what order, and for how long.
#pragma once

#include "props/puzzles/corpus.hpp"
#include "verify/families/families.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {

/// All the properties. The first is the one that a puzzle without values is given to.
std::vector<const Property*> agreement_first();

/// Something that the property needs and the suspect lacks, if there is any.
std::optional<Ability> lacking_ability(const Callee& callee, const Property& property);

/// How long a run is. Every count includes the saved failures.
struct Budget {
  /// The cases asked for. No case begins after `seconds`.
  std::int64_t cases;
  double seconds;
  std::int64_t saved_cases;
  /// If time runs out before this many, there is no verdict.
  std::int64_t required_cases;
};

/// A case before its puzzle is drawn, which can be slow and is left to a worker.
struct PlannedCase {
  const Property* property;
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
  Plan(const Callee& callee, const Oracle& oracle, const RunOptions& options);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  /// The properties that the options ask for, each with what keeps the suspect from it.
  std::vector<std::pair<const Property*, std::optional<Ability>>> requested;
  std::vector<const Property*> runnable;
  /// The failures of earlier runs, or the cases to replay.
  SavedFailures saved;
  bool is_replay;
  bool trusts_solver;
  /// Null if all the families take turns.
  const Family* family = nullptr;
  Budget budget{};

  /// Nothing after the last case of a replay.
  [[nodiscard]] std::optional<PlannedCase> at(std::int64_t index) const;
  [[nodiscard]] Case draw(const PlannedCase& planned, const Checker& checker) const;
  /// A generated case runs on one of the SIMD targets, and any other on all.
  [[nodiscard]] std::optional<std::size_t> simd_target_for(const PlannedCase& planned,
                                                           const Callee& callee) const;

  /// True if the properties compare answers with the right ones. Most, checked alone, do not.
  [[nodiscard]] bool compares_answers() const;

 private:
  void add_saved_cases(const RunOptions& options);
  /// Adds the corpus cases. Returns how many cases must run before the suspect can pass.
  std::int64_t add_corpus();
  [[nodiscard]] std::int64_t fixed_cases() const;
  [[nodiscard]] PlannedCase generated(std::int64_t number) const;
  [[nodiscard]] const Property* property_for(std::int64_t number) const;
  [[nodiscard]] const Family* family_for(std::int64_t number, const Property& property) const;

  std::vector<PlannedCase> fixed_;
  std::int64_t generated_among_fixed_ = 0;
  std::uint64_t seed_;
  bool gives_routes_;
};

}  // namespace mazecheck
