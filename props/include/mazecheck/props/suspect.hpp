// A suspect is anything that claims to solve the puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <mazecheck/solver/solve.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace mazecheck {

enum class Verdict : std::uint8_t {
  pass,
  wrong_answer,
  bad_output,
  crash,
  timeout,
  memory_limit,
  output_limit,
  flaky,
  inconclusive,
  harness_error,
};

/// "pass", "wrong-answer" and so on.
std::string_view name_of(Verdict verdict);

/// Whether the verdict accuses the suspect.
constexpr bool is_fault(Verdict verdict) {
  return verdict != Verdict::pass && verdict != Verdict::inconclusive &&
         verdict != Verdict::harness_error;
}

/// What one run of a suspect gave.
struct Outcome {
  /// `pass` if it gave an answer, right or not; `inconclusive` if the run was cancelled.
  Verdict verdict = Verdict::pass;
  int answer = no_route;
  /// The answer as it was printed, or what happened instead.
  std::string actual{};
  /// What a program wrote to standard error.
  std::string errors{};
  double seconds = 0;
  /// These two are 0 where they are not known.
  double cpu_seconds = 0;
  std::int64_t peak_memory_bytes = 0;
  /// For `bad_output`: the number on the last line, if the output is other text and then a number.
  std::optional<int> last_line{};
  /// Whether a program was seen to read its standard input.
  bool has_read_input = false;
};

/// Polled during long work, from any thread: true once the result is no longer wanted.
using Cancelled = std::function<bool()>;

/// Only `run` is required. A property is skipped if it needs a function that you leave unset.
struct Suspect {
  std::string name{};
  /// An exception from here is a failure of the harness, not of the suspect.
  std::function<Outcome(const Puzzle&, const Cancelled&)> run{};
  /// For the properties that check routes.
  std::function<Solution(const Puzzle&)> solve{};
  /// The fewest moves through one cube as it lies, from a corner to the opposite one.
  std::function<int(const Cube&, Cell entrance)> distance{};
  /// Your writer, and then your reader on what it wrote.
  std::function<Puzzle(const Puzzle&)> write_and_read{};
  /// Compare with the slow reference, not with the built-in solver. That catches less in the same
  /// time: only the properties' assertions judge the answers. No cause is looked for.
  bool check_against_reference = false;
  /// Set this if `run` starts a new process for each call, and enforces its own time limit. Such a
  /// suspect remembers nothing of earlier calls, and cannot crash or hang this process.
  bool runs_in_own_process = false;
};

/// A function that gives the answer. An exception from it is a crash.
Suspect suspect_from(std::function<int(const Puzzle&)> answer);

/// A function that also gives a stacking and a route.
Suspect suspect_from(std::function<Solution(const Puzzle&)> solve);

Suspect built_in_solver();

}  // namespace mazecheck
