#include "props/checks/check.hpp"

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

int expected_of(const Call& call, const Setup& setup) {
  return call.ability == Ability::distance ? reference_distance(call.puzzle, call.corner)
                                           : setup.trusted(call.puzzle).answer;
}

/// Nothing if the reply is right. Otherwise what is wrong with it besides its number.
std::optional<std::string> problem_with(const Call& call, const Setup& setup) {
  if (call.outcome.verdict != Verdict::pass) return "";
  if (call.ability == Ability::text) {
    if (call.read_back == call.puzzle) return std::nullopt;
    return "the puzzle reads back differently";
  }
  if (call.ability == Ability::route) {
    if (auto problem = route_problem(call.puzzle, call.solution)) return problem;
  }
  if (call.outcome.answer == expected_of(call, setup)) return std::nullopt;
  if (call.ability != Ability::distance) return "";
  return "the distance in this one cube, from its " + corner_name(call.corner);
}

/// Returns the assertion that failed, if one did.
std::string run_body(const Property& property, const Case& given, Solver& solver,
                     Checked& checked) {
  using Result = rc::detail::CaseResult;
  try {
    property.body(solver, given);
  } catch (const Result& result) {
    if (result.type == Result::Type::Failure) return result.description;
    checked.is_discarded = result.type == Result::Type::Discard;
  } catch (const Solver::Lacks& lacks) {
    checked.is_discarded = true;
    checked.lacking = lacks.ability;
  } catch (const Solver::NoReply&) {
    if (solver.harness_error) std::rethrow_exception(solver.harness_error);
    checked.is_cancelled = solver.calls.back().outcome.verdict == Verdict::inconclusive;
  } catch (const std::exception& error) {
    return std::string("The property threw an exception: ") + error.what();
  }
  return "";
}

/// A sequence ends with its first wrong call.
void cut_sequence(Case& given, std::size_t wrong_call) {
  if (wrong_call >= given.earlier.size()) return;
  given.puzzle = given.earlier[wrong_call];
  given.earlier.resize(wrong_call);
}

}  // namespace

Verdict Failure::verdict() const {
  const Verdict of_the_call = wrong_call ? wrong().outcome.verdict : Verdict::pass;
  return of_the_call == Verdict::pass ? Verdict::wrong_answer : of_the_call;
}

bool Failure::misses_best_route() const {
  return wrong_call && wrong().solves_the_puzzle() && verdict() == Verdict::wrong_answer &&
         expected != no_route && !is_no_worse(wrong().outcome.answer, expected);
}

Checked Checker::check(const Property& property, const Case& given,
                       const Cancelled& cancelled) const {
  Watchdog::Alarm alarm{watchdog, {}};
  Solver solver(*this, cancelled, alarm);
  if (watchdog != nullptr) {
    alarm.on_fatal = [&](const Outcome& outcome) {
      Failure failure{.property = &property, .given = given, .calls = {solver.calls.back()}};
      failure.calls[0].outcome = outcome;
      cut_sequence(failure.given, solver.calls.size() - 1);
      on_fatal(blamed(std::move(failure)));
    };
  }

  Checked checked;
  const int targets = given.simd_target || !is_built_in(suspect) ? 1 : simd_target_count();
  for (int target = 0; target < targets && !checked.failure; ++target) {
    solver.begin(given.simd_target.value_or(target));
    std::string assertion = run_body(property, given, solver, checked);
    if (checked.is_cancelled) break;
    const auto is_wrong = [&](const Call& call) {
      return judges_every_call || given.judges_every_call ? problem_with(call, *this).has_value()
                                                          : call.outcome.verdict != Verdict::pass;
    };
    if (!assertion.empty() || std::ranges::any_of(solver.calls, is_wrong)) {
      checked.failure = blamed({&property, given, std::move(assertion), solver.calls});
      cut_sequence(checked.failure->given, checked.failure->wrong_call.value_or(SIZE_MAX));
    }
  }
  checked.calls = std::move(solver.calls);
  return checked;
}

Call Checker::make(Call call, const Cancelled& cancelled) const {
  const Watchdog::Alarm alarm{watchdog, [&](const Outcome& outcome) {
                                Failure failure{.property = nullptr, .given = {}, .calls = {call}};
                                failure.calls[0].outcome = outcome;
                                on_fatal(wrong_call_alone(blamed(std::move(failure))));
                              }};
  ask_watched(*this, call, cancelled, alarm);
  return call;
}

Failure Checker::blamed(Failure failure) const {
  failure.wrong_call.reset();
  for (std::size_t index = 0; index < failure.calls.size() && !failure.wrong_call; ++index) {
    Call& call = failure.calls[index];
    const std::optional<std::string> problem = problem_with(call, *this);
    if (!problem) continue;
    if (call.ability == Ability::text && call.outcome.verdict == Verdict::pass) {
      call.outcome.actual = to_digits(call.read_back);
    }
    failure.wrong_call = index;
    failure.expected = expected_of(call, *this);
    failure.detail = *problem;
  }
  failure.open_cells_before_shrinking = failure.puzzle().open_cells();
  return failure;
}

Case Checker::case_for(const Property& property, const Puzzle& puzzle) const {
  Case given = random_case(puzzle, Random(hash_of(puzzle)));
  if (property.takes.planted) given.planted = best_stacking(trusted(puzzle));
  return given;
}

Failure wrong_call_alone(Failure failure) {
  Call call = failure.wrong();
  call.is_concurrent = false;
  failure.property = &property_named(call.ability == Ability::distance ? "cube-agreement"
                                     : call.ability == Ability::text   ? "round-trip"
                                     : call.ability == Ability::route  ? "legal-route"
                                                                       : "agreement");
  failure.given = {.puzzle = call.puzzle, .judges_every_call = true};
  failure.calls = {call};
  failure.wrong_call = 0;
  return failure;
}

}  // namespace mazecheck
