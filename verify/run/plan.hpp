// Which property is tried on which puzzle, and in what order.
#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/properties.hpp"
#include "props/generators/families.hpp"

namespace mazecheck {

struct Case {
  const Property* property;
  Puzzle puzzle;
  std::string origin;
};

/// Saved failures, then the corpus, then generated cases without end; or else just the replay.
class Plan {
 public:
  /// `chosen` holds the properties to try, and is not empty.
  Plan(std::vector<const Property*> chosen, const std::vector<Puzzle>& saved,
       const VerifyOptions& options);

  [[nodiscard]] std::optional<Case> at(std::int64_t index) const;

 private:
  void add(const Property* property, const Puzzle& puzzle, std::string origin);
  [[nodiscard]] const Property* property_in_turn(std::int64_t generated) const;

  std::vector<const Property*> chosen_;
  std::vector<Case> fixed_;
  const Family* family_ = nullptr;
  std::uint64_t seed_;
  bool replaying_;
};

}  // namespace mazecheck
