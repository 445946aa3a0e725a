// Step 1, draw a case: which property is tried on which puzzle, and in what order.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/property_table.hpp"
#include "verify/families/families.hpp"

namespace mazecheck {

/// A case before its puzzle is drawn, which can be slow and is left to a worker.
struct Slot {
  const Property* property;
  /// Either a family and the number of the case, or a puzzle and where it comes from.
  const Family* family = nullptr;
  std::int64_t number = 0;
  Puzzle puzzle{};
  std::string source{};
  /// How many known mistakes it exposes that no earlier case does, where that has been measured.
  int exposes = 0;

  [[nodiscard]] std::string origin() const;
};

/// Saved failures, then the corpus, then generated cases without end; or else just the replay.
class Plan {
 public:
  /// `chosen` holds the properties to try, and is not empty.
  Plan(std::vector<const Property*> chosen, const std::vector<Puzzle>& saved,
       const Suspect& suspect, const VerifyOptions& options);

  [[nodiscard]] std::optional<Slot> at(std::int64_t index) const;
  [[nodiscard]] Case draw(const Slot& slot) const;
  [[nodiscard]] const Property& first_property() const { return *chosen_.front(); }
  /// False if a property is checked alone that could hold although answers are wrong.
  [[nodiscard]] bool compares_answers() const {
    return first_property().name == "agreement" || first_property().name == "corner-symmetry";
  }
  [[nodiscard]] bool is_drawn_with_the_solver() const {
    return family_ != nullptr && family_->uses_solver;
  }

  /// The cases that `--cases` allows. Saved failures come on top, or a folder full of old ones
  /// could make up a whole passing run.
  [[nodiscard]] std::int64_t allowed_cases() const { return allowed_cases_; }

  /// A run that time cuts short is no pass before this many cases: the core of the corpus, every
  /// property once, some generated puzzles and the dense ones.
  [[nodiscard]] std::int64_t needed_cases() const { return needed_cases_; }

 private:
  void add_replayed(const Puzzle& puzzle);
  void add_corpus();
  [[nodiscard]] Slot generated(std::int64_t number) const;
  [[nodiscard]] const Property* property_for(std::int64_t number) const;
  [[nodiscard]] const Family* family_for(std::int64_t number, const Property& property) const;

  std::vector<const Property*> chosen_;
  std::vector<Slot> fixed_;
  std::int64_t generated_among_fixed_ = 0;
  const Family* family_ = nullptr;
  std::uint64_t seed_;
  bool against_reference_;
  bool replaying_;
  std::int64_t allowed_cases_;
  std::int64_t needed_cases_;
};

}  // namespace mazecheck
