// Making suspects, and calling them.
#include <algorithm>
#include <chrono>
#include <mazecheck/props/suspect.hpp>
#include <mazecheck/solver/text.hpp>

#include "props/checks/solver.hpp"
#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

/// Times a function of the suspect, and takes an exception from it for a crash.
template <typename Answer>
Outcome outcome_of(Answer answer) {
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome;
  try {
    outcome = answered(answer());
  } catch (const std::exception& error) {
    outcome = {.verdict = Verdict::crash, .actual = std::string("an exception: ") + error.what()};
  } catch (...) {
    outcome = {.verdict = Verdict::crash, .actual = "an exception"};
  }
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

Outcome run_built_in(const Puzzle& puzzle, const Cancelled& /*cancelled*/) {
  return outcome_of([&] { return solve(puzzle).answer; });
}

template <typename Signature>
bool holds(const std::function<Signature>& member, Signature* function) {
  const auto* held = member.template target<Signature*>();
  return held != nullptr && *held == function;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  static constexpr std::array names{"pass",         "wrong-answer", "bad-output",   "crash",
                                    "timeout",      "memory-limit", "output-limit", "flaky",
                                    "inconclusive", "harness-error"};
  return names.at(static_cast<std::size_t>(verdict));
}

Outcome answered(int answer) { return {.answer = answer, .actual = std::to_string(answer)}; }

Suspect suspect_from(std::function<int(const Puzzle&)> answer) {
  const auto run = [answer = std::move(answer)](const Puzzle& puzzle, const Cancelled&) {
    return outcome_of([&] { return answer(puzzle); });
  };
  return {.name = "the function", .run = run};
}

Suspect suspect_from(std::function<Solution(const Puzzle&)> solve) {
  Suspect suspect = suspect_from([solve](const Puzzle& puzzle) { return solve(puzzle).answer; });
  suspect.solve = std::move(solve);
  return suspect;
}

Suspect built_in_solver() {
  return {
      .name = "the built-in solver",
      .run = run_built_in,
      .solve = solve,
      .distance = cube_distance,
      .write_and_read = [](const Puzzle& puzzle) { return read_puzzles(to_text(puzzle)).at(0); },
      .check_against_reference = true};
}

// A flag in `Suspect` would stay set in a copy whose functions have been replaced.
bool is_built_in(const Suspect& suspect) {
  return holds(suspect.run, run_built_in) && holds(suspect.solve, solve);
}

int simd_target_count() { return static_cast<int>(search::kernels().size()); }

void ask(const Suspect& suspect, Call& call, const Cancelled& cancelled) {
  if (call.ability == Ability::answer && call.simd_target.empty()) {
    call.outcome = suspect.run(call.puzzle, cancelled);
    // A user's own `run` may fill in just the answer.
    if (call.outcome.verdict == Verdict::pass && call.outcome.actual.empty()) {
      call.outcome.actual = std::to_string(call.outcome.answer);
    }
    return;
  }
  call.outcome = outcome_of([&] {
    if (call.ability == Ability::distance) return suspect.distance(call.puzzle, call.corner);
    if (call.ability == Ability::text) {
      call.read_back = suspect.write_and_read(call.puzzle);
    } else if (call.simd_target.empty()) {
      call.solution = suspect.solve(call.puzzle);
    } else {
      const auto kernel =
          std::ranges::find(search::kernels(), call.simd_target, &search::Kernel::name);
      call.solution = solve_with(*kernel, call.puzzle);
    }
    return call.solution.answer;
  });
}

}  // namespace mazecheck
