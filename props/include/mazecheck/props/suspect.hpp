// A suspect is anything that claims to solve the puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <mazecheck/solver/solve.hpp>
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

constexpr bool is_accusation(Verdict verdict) {
  return verdict != Verdict::pass && verdict != Verdict::inconclusive &&
         verdict != Verdict::harness_error;
}

/// What one run of a suspect gave.
struct Outcome {
  /// `pass` if it gave an answer, right or not; `inconclusive` if the run was cancelled.
  Verdict verdict = Verdict::pass;
  int answer = no_route;
  /// What happened, if it gave no answer.
  std::string actual{};
};

/// Polled during long work, from any thread: true once the result is no longer wanted.
using Cancelled = std::function<bool()>;

/// Only `run` is required. A property is skipped if it needs a function that you leave unset. An
/// exception from any of them is a crash.
struct Suspect {
  std::string name{};
  std::function<Outcome(const Puzzle&, const Cancelled&)> run{};
  /// For the properties that check routes.
  std::function<Solution(const Puzzle&)> solve{};
  /// The fewest moves through one cube as it lies, from a corner to the opposite one.
  std::function<int(const Cube&, Cell entrance)> distance{};
  /// Your writer, and then your reader on what it wrote.
  std::function<Puzzle(const Puzzle&)> write_and_read{};
};

/// The function gives an answer, or also a stacking and a route. It is copied once, and every call
/// goes to that copy.
Suspect suspect_from(std::function<int(const Puzzle&)> answer);
Suspect suspect_from(std::function<Solution(const Puzzle&)> solve);

}  // namespace mazecheck
