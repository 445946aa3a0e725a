#include "verify/run/check.hpp"

#include <mazecheck/solver/text.hpp>

#include "base/errors.hpp"
#include "props/checks/crash_note.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

std::optional<Fault> first_fault(Replies replies, Ability ability, const Oracle& oracle) {
  for (const Reply& reply : replies) {
    if (std::optional<Fault> fault = fault_in(reply, ability, oracle)) return fault;
  }
  return std::nullopt;
}

/// A fault that needs no law to show it.
std::optional<Failure> on_its_own(const std::optional<Fault>& fault, const Case& given) {
  if (!fault) return std::nullopt;
  return Failure{*fault, &direct_check(fault->ability), {fault->puzzle, as_given, given.variation}};
}

}  // namespace

Checked Checker::check(const Property& property, const Case& given,
                       const Cancelled& cancelled) const {
  const Oracle oracle = [&](const Puzzle& puzzle) {
    return suspect.check_against_reference ? reference_answer_from(puzzle, given.variation.corner)
                                           : solver(puzzle);
  };
  Checked checked;
  std::vector<Reply>& replies = checked.replies;
  for (const Puzzle& puzzle : property.puzzles(given)) {
    const CrashNote note(options.seed, puzzle);
    replies.push_back(ask(suspect, property.needs, puzzle, cancelled));
    if (checked.was_cancelled()) return checked;
    if (replies.back().outcome.verdict == Verdict::pass) continue;
    // A wrong answer to the first puzzle says more than a crash or a time-out on the second.
    const bool all = compares_every_answer() && property.needs == Ability::answer;
    checked.failure = on_its_own(
        first_fault(Replies(replies).last(all ? replies.size() : 1), property.needs, oracle),
        given);
    return checked;
  }

  const bool has_answers = property.needs == Ability::answer || property.needs == Ability::route;
  checked.breaks_law = property.law != nullptr && !property.law(given, replies);
  if (has_answers && compares_every_answer()) {
    checked.failure = on_its_own(first_fault(replies, Ability::answer, oracle), given);
  }
  const bool is_compared = compares_every_answer() && property.needs == Ability::answer;
  if (!checked.failure && property.law == nullptr && !is_compared) {
    checked.failure = on_its_own(first_fault(replies, property.needs, oracle), given);
  }
  if (checked.failure || !checked.breaks_law) return checked;

  // A broken law does not say which reply is wrong, so now they are all compared.
  std::optional<Fault> fault = first_fault(replies, property.needs, oracle);
  if (!fault && has_answers) fault = first_fault(replies, Ability::answer, oracle);
  if (!fault) {
    throw HarnessError(std::string(property.name) + " is broken on " + to_digits(given.puzzle) +
                       ", yet every reply agrees with the oracle");
  }
  checked.failure = Failure{*fault, &property, given};
  if (replies.size() == 2) checked.failure->other = replies[replies[0].puzzle == fault->puzzle];
  return checked;
}

}  // namespace mazecheck
