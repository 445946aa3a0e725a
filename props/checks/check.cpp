#include "props/checks/check.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

namespace mazecheck {
namespace {

using Clock = std::chrono::steady_clock;

// Longer than the scheduler's time slice, so that calls overlap even on one core.
constexpr std::chrono::milliseconds race_time(6);
// If a thread never starts, the others stop after this long.
constexpr std::chrono::seconds longest_race(1);
// A race goes wrong in only some runs. The SIMD targets share this many.
constexpr std::size_t replays_of_a_race = 100;

std::vector<Exchange> repeat_until_it_differs(const Callee& callee, const Call& call,
                                              const std::atomic<Clock::time_point>& end) {
  const Exchange first{call, callee.ask(call, never_cancelled)};
  while (first.reply.verdict == Verdict::pass && Clock::now() < end.load()) {
    const Exchange again{call, callee.ask(call, never_cancelled)};
    if (again.reply.solution != first.reply.solution) return {first, again};
  }
  return {first};
}

/// Passes a body's calls on to the suspect, and records them, so that a failure can show the wrong
/// one. It ends the body with an exception if the suspect gives no reply.
class Recorder final : public Solver {
 public:
  Recorder(const Checker& checker, const Property& property, const Case& values,
           std::size_t simd_target, const Cancelled& cancelled)
      : checker_(checker),
        property_(property),
        values_(values),
        simd_target_(simd_target),
        cancelled_(cancelled) {}

  int answer(const Puzzle& puzzle) override { return ask({puzzle}).answer.value(); }

  Solution solve(const Puzzle& puzzle) override {
    require(Ability::routes, "routes");
    return ask({puzzle, Question::route}).solution.value();
  }

  Solution answer_with_route(const Puzzle& puzzle) override {
    if (checker_.callee.abilities.contains(Ability::routes)) {
      return ask({puzzle, Question::route}).solution.value();
    }
    Solution solution = oracle().solve(puzzle);
    solution.answer = answer(puzzle);
    return solution;
  }

  int distance(const Cube& cube, Cell corner) override {
    require(Ability::distances, "distances");
    return ask({cube, Question::distance, corner}).answer.value();
  }

  Puzzle write_and_read(const Puzzle& puzzle) override {
    require(Ability::text, "text");
    return ask({puzzle, Question::text}).read_back.value();
  }

  std::vector<std::pair<Puzzle, Solution>> solve_on_threads(
      const std::vector<Puzzle>& puzzles) override {
    require(Ability::routes, "routes");
    require(Ability::threads, "threads");
    const std::size_t first = exchanges.size();
    as_harness([&] { race(puzzles); });
    std::vector<std::pair<Puzzle, Solution>> results;
    for (const Exchange& made : std::span(exchanges).subspan(first)) {
      results.emplace_back(made.call.puzzle, made.reply.solution.value());
    }
    return results;
  }

  [[nodiscard]] const Oracle& oracle() const override { return checker_.oracle; }

  std::vector<Exchange> exchanges;
  /// An error of the harness. It is kept apart, or it would pass for a failure of the property.
  std::exception_ptr harness_error;

 private:
  void as_harness(const auto& work) try { work(); } catch (...) {
    harness_error = std::current_exception();
    throw;
  }

  void require(Ability ability, const char* name) {
    if (property_.needs.contains(ability)) return;
    as_harness([&] {
      throw std::invalid_argument(property_.suite + " lacks Ability::" + name + " in its .needs");
    });
  }

  const Reply& ask(Call call) {
    call.simd_target = simd_target_;
    as_harness(
        [&] { exchanges.push_back(checker_.ask({&property_, &values_, call}, cancelled_)); });
    if (auto& place = exchanges.back().place) place->calls_of_its_case = exchanges.size();
    if (exchanges.back().reply.verdict != Verdict::pass) throw std::runtime_error("no reply");
    return exchanges.back().reply;
  }

  void race(const std::vector<Puzzle>& puzzles) {
    Call call{puzzles.at(0), Question::route, entrance_cell, simd_target_, true};
    // Should any thread crash, the first puzzle stands for all of them.
    const Watch watch(checker_.isolation, {&property_, &values_, call});
    // The time counts from when the last thread starts, which on a busy machine may be late.
    std::atomic<Clock::time_point> end = Clock::now() + longest_race;
    std::atomic<std::size_t> unstarted = puzzles.size();
    std::vector<std::future<std::vector<Exchange>>> threads;
    for (const Puzzle& puzzle : puzzles) {
      call.puzzle = puzzle;
      threads.push_back(std::async(std::launch::async, [this, call, &end, &unstarted] {
        std::vector<Exchange> made;
        on_large_stack([&] {
          if (--unstarted == 0) end = Clock::now() + race_time;
          made = repeat_until_it_differs(checker_.callee, call, end);
        });
        return made;
      }));
    }
    for (auto& thread : threads) std::ranges::move(thread.get(), std::back_inserter(exchanges));
  }

  const Checker& checker_;
  const Property& property_;
  const Case& values_;
  std::size_t simd_target_;
  const Cancelled& cancelled_;
};

/// The failure in a case whose body has run, if there is one.
std::optional<Failure> failure_in(const Checker& checker, const Property& property,
                                  const Case& values, const CaseResult& result) {
  const std::vector<Exchange>& exchanges = result.exchanges;
  const bool has_all_replies = std::ranges::all_of(
      exchanges, [](const Exchange& made) { return made.reply.verdict == Verdict::pass; });
  const bool is_broken = has_all_replies && result.body.kind == BodyResult::Kind::fails;
  if (!is_broken && has_all_replies && !checker.compares_every_reply) return std::nullopt;

  const std::string assertion = is_broken ? result.body.message : "";
  for (std::size_t place = 0; place < exchanges.size(); ++place) {
    std::optional<WrongCall> wrong = checker.if_wrong(exchanges[place]);
    if (!wrong) continue;
    const auto other = exchanges.size() == 2 ? std::optional(exchanges[1 - place]) : std::nullopt;
    return Failure{&property, values, assertion, std::move(wrong), other};
  }
  if (!is_broken) return std::nullopt;
  return Failure{&property, values, assertion, std::nullopt};
}

}  // namespace

bool WrongCall::misses_best_route() const {
  return call.solves_the_puzzle() && reply.answer && expected != no_route &&
         !is_no_worse(*reply.answer, expected);
}

Puzzle Failure::puzzle() const {
  return wrong ? wrong->call.puzzle : puzzle_in(values).value_or(Puzzle{});
}

CaseResult Checker::check(const Property& property, const Case& values,
                          std::optional<std::size_t> simd_target,
                          const Cancelled& cancelled) const {
  const std::size_t last = simd_target.value_or(callee.simd_targets.size() - 1);
  for (std::size_t target = simd_target.value_or(0);; ++target) {
    Recorder recorder(*this, property, values, target, cancelled);
    // A body that calls its function directly is watched as a whole.
    std::optional<Watch> watch;
    if (!property.takes_solver) {
      watch.emplace(isolation, Running{&property, &values, std::nullopt});
    }
    CaseResult result{run_body(property, recorder, values), std::move(recorder.exchanges), {}};
    watch.reset();

    if (recorder.harness_error) std::rethrow_exception(recorder.harness_error);
    if (result.is_cancelled()) return result;
    result.failure = failure_in(*this, property, values, result);
    if (result.failure || target == last) return result;
  }
}

CaseResult Checker::check_alone(const Puzzle& puzzle, const Cancelled& cancelled) const {
  const Property& property =
      callee.abilities.contains(Ability::routes) ? legal_route_property() : agreement_property();
  return Checker{callee, oracle, true, isolation}.check(
      property, case_around(property, {puzzle}, 0), std::nullopt, cancelled);
}

CaseResult Checker::replay(const Property& property, const Case& values, const Puzzle& puzzle,
                           const Cancelled& cancelled) const {
  // A saved failure must not pass just because two answers are now wrong alike.
  const Checker strict{callee, oracle, true, isolation};
  for (std::size_t runs = 1;; ++runs) {
    CaseResult result = strict.check(property, values, std::nullopt, cancelled);
    const auto has_call = [&](auto is_wanted) {
      return std::ranges::any_of(result.exchanges, is_wanted, &Exchange::call);
    };
    const bool has_race = has_call(&Call::is_concurrent);
    const bool has_runs_left = runs * callee.simd_targets.size() < replays_of_a_race;
    if (!result.failure && has_race && has_runs_left) continue;
    // Where replies steer a case, it may no longer come to the puzzle that was answered wrongly.
    if (!result.failure && !result.exchanges.empty() &&
        !has_call([&](const Call& call) { return call.puzzle == puzzle; })) {
      result.failure = check_alone(puzzle, cancelled).failure;
    }
    return result;
  }
}

Exchange Checker::ask(const Running& running, const Cancelled& cancelled) const {
  const Call& call = running.call.value();
  if (!callee.is_in_this_process()) return {call, callee.ask(call, cancelled)};
  const Watch watch(isolation, running);
  return {call, callee.ask(call, cancelled), watch.place()};
}

std::optional<WrongCall> Checker::if_wrong(const Exchange& exchange) const {
  const auto& [call, reply, place] = exchange;
  if (call.question == Question::text && reply.read_back == call.puzzle) return std::nullopt;
  const bool is_distance = call.question == Question::distance;
  const int expected =
      is_distance ? reference_distance(call.puzzle, call.corner) : oracle.solve(call.puzzle).answer;
  const auto wrong = [&](const std::string& detail) {
    return WrongCall{exchange, expected, detail};
  };

  if (reply.verdict != Verdict::pass) return wrong("");
  if (call.question == Question::text) return wrong("the puzzle reads back differently");
  if (call.question == Question::route) {
    if (auto problem = route_problem(call.puzzle, reply.solution.value())) return wrong(*problem);
  }
  if (reply.answer == expected) return std::nullopt;
  return wrong(is_distance ? "the distance in this one cube, from its " + corner_name(call.corner)
                           : "");
}

Failure failure_of_one_call(WrongCall wrong) {
  const Question question = wrong.call.question;
  const bool misses_route = question == Question::route && wrong.misses_best_route();
  const Property& property = misses_route                     ? planted_bound_property()
                             : question == Question::answer   ? agreement_property()
                             : question == Question::route    ? legal_route_property()
                             : question == Question::distance ? cube_agreement_property()
                                                              : round_trip_property();
  const Puzzle& puzzle = wrong.call.puzzle;
  const Planted planted = misses_route ? with_best_stacking(puzzle) : Planted{puzzle};
  wrong.call.is_concurrent = false;
  return {&property, case_around(property, planted, 0), "", std::move(wrong)};
}

}  // namespace mazecheck
