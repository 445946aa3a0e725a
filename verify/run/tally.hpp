// The counts of a run, kept in its report.
#pragma once

#include "verify/run/check.hpp"
#include "verify/run/plan.hpp"

namespace mazecheck {

class Tally {
 public:
  explicit Tally(Report& report) : report_(report) {}

  /// `seconds` is what the whole check took.
  void add(const Slot& slot, const Checked& checked, double seconds);
  /// For a case that is to be tried again, so that it does not use up the place of another.
  void take_back_last();
  void mark_broken(std::string_view property);

  /// Moves the properties that never had a turn to the skipped ones.
  void close();

  [[nodiscard]] std::int64_t cases() const { return report_.cases; }
  /// Cases that ended in time and without a fault, and the longest that one of them took.
  [[nodiscard]] std::int64_t right_cases() const { return right_cases_; }
  [[nodiscard]] double slowest_right_seconds() const { return slowest_right_seconds_; }
  [[nodiscard]] int mistakes_exposed() const { return mistakes_exposed_; }

 private:
  Report& report_;
  PropertyResult* last_result_ = nullptr;
  std::int64_t last_runs_ = 0;
  std::int64_t right_cases_ = 0;
  double slowest_right_seconds_ = 0;
  int mistakes_exposed_ = 0;
};

}  // namespace mazecheck
