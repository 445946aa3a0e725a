#include <chrono>
#include <mazecheck/props/suspect.hpp>
#include <mazecheck/solver/text.hpp>

#include "props/checks/replies.hpp"

namespace mazecheck {

std::string_view name_of(Verdict verdict) {
  static constexpr std::array names{"pass",         "wrong-answer", "bad-output",   "crash",
                                    "timeout",      "memory-limit", "output-limit", "flaky",
                                    "inconclusive", "harness-error"};
  return names.at(static_cast<std::size_t>(verdict));
}

Suspect suspect_from(std::function<int(const Puzzle&)> answer) {
  const auto run = [answer = std::move(answer)](const Puzzle& puzzle, const Cancelled&) {
    const auto start = std::chrono::steady_clock::now();
    Outcome outcome;
    try {
      outcome = answered(answer(puzzle));
    } catch (...) {
      outcome = crashed_by_exception();
    }
    outcome.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return outcome;
  };
  return {.name = "the function", .run = run};
}

Suspect suspect_from(std::function<Solution(const Puzzle&)> solve) {
  Suspect suspect = suspect_from([solve](const Puzzle& puzzle) { return solve(puzzle).answer; });
  suspect.solve = std::move(solve);
  return suspect;
}

Suspect built_in_solver() {
  Suspect suspect = suspect_from(solve);
  suspect.name = "the built-in solver";
  suspect.distance = cube_distance;
  suspect.write_and_read = [](const Puzzle& puzzle) { return read_puzzles(to_text(puzzle)).at(0); };
  suspect.check_against_reference = true;
  return suspect;
}

}  // namespace mazecheck
