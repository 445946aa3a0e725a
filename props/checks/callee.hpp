// Calling a suspect, whatever it is: the built-in search, a user's function or an outside program.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <optional>

#include "props/properties.hpp"

namespace mazecheck {

/// One for each function of `Suspect`.
enum class Question : std::uint8_t { answer, route, distance, text };

struct Call {
  Puzzle puzzle;
  Question question = Question::answer;
  /// Where a distance is measured from.
  Cell corner = entrance_cell;
  /// An index into `Callee::simd_targets`.
  std::size_t simd_target = 0;
  /// Whether the property has other threads call the suspect at the same time.
  bool is_concurrent = false;

  [[nodiscard]] bool solves_the_puzzle() const { return question <= Question::route; }
};

struct Reply {
  /// `pass` if the suspect replied, rightly or not; `inconclusive` if the call was cancelled.
  Verdict verdict = Verdict::pass;
  /// The answer or the distance.
  std::optional<int> answer{};
  /// The reply as text, or what happened instead.
  std::string actual{};
  std::optional<Solution> solution{};
  std::optional<Puzzle> read_back{};
  double seconds = 0;
  /// Whatever else the driver knows of the call. The core only passes it on.
  std::any extra{};
};

Reply answered(int answer);

/// The harness contradicts itself, so the run says nothing about the suspect.
class HarnessError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A suspect in the one form that the drivers call.
struct Callee {
  std::string name{};
  /// An exception from here is a failure of the harness, not of the suspect.
  std::function<Reply(const Call&, const Cancelled&)> ask{};
  std::set<Ability> abilities{};
  /// The instruction sets that it can run on. Only the built-in solver names any; every other
  /// suspect has one entry, which is empty.
  std::vector<std::string_view> simd_targets{""};

  /// If so, it can remember its calls, and can crash or hang this process.
  [[nodiscard]] bool is_in_this_process() const { return abilities.contains(Ability::in_process); }
};

/// Throws std::invalid_argument if the suspect has no `run`.
Callee callee_for(Suspect suspect);

/// One build of solver/search. `solve` takes an index into the processor's SIMD targets.
Callee callee_for_the_search(const std::function<Solution(const Puzzle&, std::size_t)>& solve,
                             int (*distance)(const Cube&, Cell));

Callee built_in_solver();

inline bool never_cancelled() { return false; }

}  // namespace mazecheck
