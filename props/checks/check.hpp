// Checks one property on one case, and finds the call to blame if it fails.
#pragma once

#include <filesystem>

#include "props/checks/property.hpp"
#include "props/checks/solver.hpp"

namespace mazecheck {

/// A failing case. This one type goes from the check to the report, and each step fills in more.
struct Failure {
  const Property* property;
  Case given;
  /// The assertion that failed. Empty if the property held, although a reply was wrong.
  std::string assertion{};
  std::vector<Call> calls{};
  /// The first call with a wrong reply or none. If all are right, the claim itself must be false.
  std::optional<std::size_t> wrong_call{};
  /// The right answer to that call, or the right distance.
  int expected = no_route;
  /// What is wrong, where the two numbers do not say it all.
  std::string detail{};

  /// Set if a rerun gave another outcome, which makes the verdict `flaky`.
  std::optional<Outcome> when_asked_again{};
  /// Whether it has been seen to fail in a fresh process after `given.earlier`, and not without.
  bool needs_earlier_calls = false;

  int open_cells_before_shrinking = 0;
  std::int64_t shrink_runs = 0;
  bool is_shrinking_cut_short = false;

  /// The reference's answer to `puzzle()`.
  int answer = no_route;
  /// Where it is saved, or else why it is not.
  std::filesystem::path file{};
  std::string why_not_saved{};
  /// False if an earlier run had saved the same file.
  bool is_newly_saved = false;

  [[nodiscard]] const Call& wrong() const { return calls[wrong_call.value()]; }
  [[nodiscard]] const Puzzle& puzzle() const { return wrong_call ? wrong().puzzle : given.puzzle; }
  [[nodiscard]] Verdict verdict() const;
  /// Whether its case made calls before the wrong one, or beside it, on purpose.
  [[nodiscard]] bool has_other_calls() const {
    return wrong().is_concurrent || !given.earlier.empty();
  }
  /// Whether there is a route, and its answer is -1 or too large.
  [[nodiscard]] bool misses_best_route() const;
};

struct Checked {
  /// They end early if the suspect gives no reply.
  std::vector<Call> calls{};
  /// By RC_PRE, or for want of an ability.
  bool is_discarded = false;
  std::optional<Ability> lacking{};
  bool is_cancelled = false;
  std::optional<Failure> failure{};
};

struct Checker : Setup {
  /// If set, `on_fatal` is told of a call that crashes, exits or hangs, before the process ends.
  const Watchdog* watchdog = nullptr;
  std::function<void(Failure)> on_fatal{};

  /// An exception from `Suspect::run` passes through.
  [[nodiscard]] Checked check(const Property& property, const Case& given,
                              const Cancelled& cancelled) const;

  /// Makes one call outside any property, and returns it with its reply.
  [[nodiscard]] Call make(Call call, const Cancelled& cancelled) const;

  /// The failure with the first wrong call among its calls filled in, if there is one.
  [[nodiscard]] Failure blamed(Failure failure) const;

  /// A case for a puzzle that comes without values. Its best stacking stands in for a planted one.
  [[nodiscard]] Case case_for(const Property& property, const Puzzle& puzzle) const;
};

/// The failure in lines for people: the puzzle and the other values, what the suspect said, and
/// what is right.
std::string describe(const Failure& failure);

/// Such as "top south-west corner".
std::string corner_name(Cell corner);

/// The wrong call alone, as a failure of the property that makes just that call: agreement,
/// legal-route, cube-agreement or round-trip.
Failure wrong_call_alone(Failure failure);

}  // namespace mazecheck
