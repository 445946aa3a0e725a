// The properties as ordinary GoogleTest tests, with RapidCheck drawing their cases.
#pragma once

#include "props/failures/files.hpp"
#include "props/failures/shrinking.hpp"

namespace mazecheck {

/// The built-in solver. The harness's own tests link a wrong one instead.
Suspect solver_under_test();

/// Checks the solver in this process, and saves and describes whatever fails.
class PropertyRunner {
 public:
  /// Failures are saved in `folder`.
  explicit PropertyRunner(std::filesystem::path folder);

  /// The body of the property's test.
  void test(const Property& property);

  /// Checks each case once on every SIMD target. Returns false at the first that fails.
  bool replay(const std::vector<SavedCase>& cases);

  /// One block for each failure so far, with the commands that take it further.
  [[nodiscard]] const std::string& summary() const { return summary_; }

 private:
  Checked check(const Property& property, const Case& given);
  Failure without_needless_calls(const Failure& first);
  Failure minimized(const Failure& first);
  [[nodiscard]] Failure save(const Failure& failure) const;
  [[nodiscard]] Failure save_instead(const Failure& better, const Failure& first) const;

  std::filesystem::path folder_;
  Suspect solver_ = solver_under_test();
  History history_;
  Checker checker_;
  FreshProcess fresh_;
  Watchdog watchdog_;
  /// The file that is being replayed, if one is.
  std::filesystem::path replayed_;
  std::string summary_;
};

}  // namespace mazecheck
