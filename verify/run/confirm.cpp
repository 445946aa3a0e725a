#include "verify/run/confirm.hpp"

#include <fmt/format.h>

#include <mazecheck/solver/text.hpp>

#include "base/errors.hpp"
#include "base/stopwatch.hpp"
#include "props/checks/crash_note.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

// One rerun would let a program that picks one of two answers at random pass for steady half the
// time. More are made while they are cheap.
constexpr int max_reruns = 10;
constexpr double rerun_seconds = 0.5;

}  // namespace

Confirmed confirm(const Checker& checker, const Failure& failure) {
  const Fault& fault = failure.fault;
  const VerifyOptions& options = checker.options;
  options.on_progress("confirming", 0);
  Confirmed confirmed{failure, reference_answer(fault.puzzle)};
  if (fault.ability != Ability::distance && confirmed.answer != fault.expected) {
    throw HarnessError(fmt::format("the solver answers {} but the reference {} on {}",
                                   fault.expected, confirmed.answer, to_digits(fault.puzzle)));
  }

  const CrashNote note(options.seed, fault.puzzle);
  const Stopwatch stopwatch;
  for (int runs = 0; runs < max_reruns && stopwatch.seconds() < rerun_seconds; ++runs) {
    const Reply reply = ask(checker.suspect, fault.ability, fault.puzzle, options.interrupted);
    const std::optional<Fault> again =
        fault_in(reply, fault.ability, [&](const Puzzle&) { return confirmed.answer; });
    Outcome outcome = again ? again->outcome : reply.outcome;
    if (!again && fault.ability != Ability::answer) outcome.actual = "a right result";
    confirmed.was_interrupted = outcome.verdict == Verdict::inconclusive;
    if (confirmed.was_interrupted) break;
    const bool same_answer =
        outcome.verdict != Verdict::wrong_answer || outcome.actual == fault.outcome.actual;
    if (outcome.verdict == failure.verdict() && same_answer) continue;
    confirmed.otherwise = outcome;
    break;
  }
  return confirmed;
}

}  // namespace mazecheck
