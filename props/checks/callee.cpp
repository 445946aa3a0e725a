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

/// If the test for 12 misses a route, the winding search mostly finds it, and the answer is right
/// by luck. That search counts its work, so the test for 12 is held to its own promise here.
Reply solved_by_the_search(Solution solution) {
  const bool was_missed = solution.answer == shortest_possible && solution.work > 0;
  if (!was_missed) return solved(std::move(solution));
  return {.verdict = Verdict::wrong_answer,
          .actual = "12 from the winding search, after the test for 12 had missed it"};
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

Callee callee_for_the_search(const std::function<Solution(const Puzzle&, std::size_t)>& solve,
                             int (*distance)(const Cube&, Cell)) {
  Callee callee{.name = "the built-in solver",
                .abilities = {Ability::routes, Ability::distances, Ability::text, Ability::threads,
                              Ability::in_process},
                .simd_targets = {}};
  for (const search::Kernel& kernel : search::kernels()) callee.simd_targets.push_back(kernel.name);
  const Suspect rest{.distance = distance, .write_and_read = [](const Puzzle& puzzle) {
                       return read_puzzles(to_text(puzzle)).at(0);
                     }};
  callee.ask = [solve, rest](const Call& call, const Cancelled& cancelled) {
    return timed([&] {
      return call.solves_the_puzzle() ? solved_by_the_search(solve(call.puzzle, call.simd_target))
                                      : reply_of(rest, call, cancelled);
    });
  };
  return callee;
}

Callee built_in_solver() {
  const auto on_target = [](const Puzzle& puzzle, std::size_t target) {
    // The first target is the one that `solve` picks, so the public function is checked too.
    return target == 0 ? solve(puzzle) : solve_with(search::kernels()[target], puzzle);
  };
  return callee_for_the_search(on_target, cube_distance);
}

}  // namespace mazecheck
