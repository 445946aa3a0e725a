// Checks one property on one case, and finds the call to blame if it fails.
#pragma once

#include "props/checks/callee.hpp"
#include "props/checks/cases.hpp"
#include "props/checks/rapidcheck_internals.hpp"
#include "props/isolation/isolation.hpp"

namespace mazecheck {

/// A call whose reply is wrong, or that got none.
struct WrongCall : Exchange {
  /// The oracle's answer to the puzzle, or the right distance.
  int expected;
  /// What is wrong, where the two numbers do not say it all.
  std::string detail;

  [[nodiscard]] Verdict verdict() const {
    return reply.verdict == Verdict::pass ? Verdict::wrong_answer : reply.verdict;
  }
  /// Whether there is a route, and the answer is -1 or too large.
  [[nodiscard]] bool misses_best_route() const;
};

/// A case that fails.
struct Failure {
  const Property* property;
  Case values;
  /// The message of the assertion that failed. Empty if the failure is just a wrong or missing
  /// reply.
  std::string assertion;
  /// The first wrong call. There is none if the property fails although every reply is right, or if
  /// its body takes no `Solver&`.
  std::optional<WrongCall> wrong;
  /// The other call, if the case made just two.
  std::optional<Exchange> other{};

  /// The wrong call's puzzle, or else the case's. A case that holds none gives the empty puzzle.
  [[nodiscard]] Puzzle puzzle() const;
  [[nodiscard]] bool is_time_out() const { return wrong && wrong->verdict() == Verdict::timeout; }
};

struct CaseResult {
  BodyResult body;
  /// They end early if the suspect gives no reply.
  std::vector<Exchange> exchanges;
  std::optional<Failure> failure;

  [[nodiscard]] bool is_cancelled() const {
    return !exchanges.empty() && exchanges.back().reply.verdict == Verdict::inconclusive;
  }
};

struct Checker {
  const Callee& callee;
  const Oracle& oracle;
  /// Compare every reply with the oracle's, even where the property holds. Two answers that must be
  /// equal can both be wrong.
  bool compares_every_reply;
  Isolation& isolation;

  /// Without a `simd_target`, the case runs on each, up to the first that fails. An exception from
  /// `Callee::ask` passes through.
  [[nodiscard]] CaseResult check(const Property& property, const Case& values,
                                 std::optional<std::size_t> simd_target = std::nullopt,
                                 const Cancelled& cancelled = never_cancelled) const;

  /// Asks for one puzzle's answer, and its route if the suspect gives one, and checks them.
  [[nodiscard]] CaseResult check_alone(const Puzzle& puzzle,
                                       const Cancelled& cancelled = never_cancelled) const;

  /// Checks a saved case, more strictly than a fresh one. `puzzle` is the one that was answered
  /// wrongly.
  [[nodiscard]] CaseResult replay(const Property& property, const Case& values,
                                  const Puzzle& puzzle,
                                  const Cancelled& cancelled = never_cancelled) const;

  /// Makes one call. `running` is what to blame if the call never returns.
  [[nodiscard]] Exchange ask(const Running& running, const Cancelled& cancelled) const;

  /// Nothing if the oracle agrees with the reply.
  [[nodiscard]] std::optional<WrongCall> if_wrong(const Exchange& exchange) const;

  /// Makes a `Planted` of a puzzle that has no planted route, with the oracle's best stacking.
  [[nodiscard]] Planted with_best_stacking(const Puzzle& puzzle) const {
    return {puzzle, best_stacking(oracle.solve(puzzle))};
  }
};

/// The call as a failure of a property that makes just that call, and that the reply breaks.
Failure failure_of_one_call(WrongCall wrong);

}  // namespace mazecheck
