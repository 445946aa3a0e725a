#include "props/checks/callee.hpp"

#include <chrono>
#include <mazecheck/solver/text.hpp>
#include <memory>

#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

Reply solved(Solution solution) {
  Reply reply = answered(solution.answer);
  reply.solution = std::move(solution);
  return reply;
}

Reply reply_of(const Suspect& suspect, const Call& call, const Cancelled& cancelled) {
  if (call.question == Question::route) return solved(suspect.solve(call.puzzle));
  if (call.question == Question::distance) {
    return answered(suspect.distance(call.puzzle, call.corner));
  }
  if (call.question == Question::text) {
    const Puzzle read_back = suspect.write_and_read(call.puzzle);
    return {.actual = to_digits(read_back), .read_back = read_back};
  }
  const Outcome outcome = suspect.run(call.puzzle, cancelled);
  if (outcome.verdict == Verdict::pass) return answered(outcome.answer);
  return {.verdict = outcome.verdict, .actual = outcome.actual};
}

/// Times a call in this process, and takes an exception from it for a crash.
Reply timed(const auto& make_call) {
  const auto start = std::chrono::steady_clock::now();
  Reply reply;
  try {
    reply = make_call();
  } catch (const std::exception& error) {
    reply = {.verdict = Verdict::crash, .actual = std::string("an exception: ") + error.what()};
  } catch (...) {
    reply = {.verdict = Verdict::crash, .actual = "an exception"};
  }
  reply.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return reply;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  static constexpr std::array names{"pass",         "wrong-answer", "bad-output",   "crash",
                                    "timeout",      "memory-limit", "output-limit", "flaky",
                                    "inconclusive", "harness-error"};
  return names.at(static_cast<std::size_t>(verdict));
}

Reply answered(int answer) { return {.answer = answer, .actual = std::to_string(answer)}; }

// The function is shared and never copied again. With two copies, a solver that has a cache would
// have two caches, and a bug in it could hide.
Suspect suspect_from(std::function<int(const Puzzle&)> answer) {
  const auto shared = std::make_shared<decltype(answer)>(std::move(answer));
  return {.name = "the function", .run = [shared](const Puzzle& puzzle, const Cancelled&) {
            return Outcome{.answer = (*shared)(puzzle)};
          }};
}

Suspect suspect_from(std::function<Solution(const Puzzle&)> solve) {
  const auto shared = std::make_shared<decltype(solve)>(std::move(solve));
  Suspect suspect = suspect_from([shared](const Puzzle& one) { return (*shared)(one).answer; });
  suspect.solve = [shared](const Puzzle& puzzle) { return (*shared)(puzzle); };
  return suspect;
}

Callee callee_for(Suspect suspect) {
  if (!suspect.run) throw std::invalid_argument("the suspect has no `run` function");
  Callee callee{.name = suspect.name, .abilities = {Ability::in_process}};
  if (suspect.solve) callee.abilities.insert(Ability::routes);
  if (suspect.distance) callee.abilities.insert(Ability::distances);
  if (suspect.write_and_read) callee.abilities.insert(Ability::text);
  callee.ask = [shared = std::make_shared<const Suspect>(std::move(suspect))](
                   const Call& call, const Cancelled& cancelled) {
    return timed([&] { return reply_of(*shared, call, cancelled); });
  };
  return callee;
}

Callee built_in_solver() {
  Suspect suspect = suspect_from(solve);
  suspect.name = "the built-in solver";
  suspect.distance = cube_distance;
  suspect.write_and_read = [](const Puzzle& one) { return read_puzzles(to_text(one)).at(0); };
  Callee callee = callee_for(suspect);
  callee.abilities.insert(Ability::threads);

  callee.simd_targets.clear();
  for (const search::Kernel& kernel : search::kernels()) callee.simd_targets.push_back(kernel.name);
  callee.ask = [ask = callee.ask](const Call& call, const Cancelled& cancelled) {
    if (!call.solves_the_puzzle()) return ask(call, cancelled);
    // The first target is the one that `solve` picks, so the public function is checked too.
    if (call.simd_target == 0) return timed([&] { return solved(solve(call.puzzle)); });
    const search::Kernel& kernel = search::kernels()[call.simd_target];
    return timed([&] { return solved(solve_with(kernel, call.puzzle)); });
  };
  return callee;
}

}  // namespace mazecheck
