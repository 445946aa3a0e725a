// Asking a suspect about one puzzle, and comparing its reply with the truth.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <optional>

namespace mazecheck {

/// Which of the suspect's functions is asked.
enum class Ability : std::uint8_t { answer, route, distance, text };

bool has(const Suspect& suspect, Ability ability);

struct Reply {
  Puzzle puzzle{};
  /// Whether it replied at all, and with which answer.
  Outcome outcome{};
  // Of these, only the one that was asked for is set.
  Solution solution{};
  /// From each corner of the cube, numbered as by `under_symmetry`.
  std::array<int, 8> distances{};
  Puzzle read_back{};
};

Reply ask(const Suspect& suspect, Ability ability, const Puzzle& puzzle,
          const Cancelled& cancelled);

/// Gives the right answer to a puzzle.
using Oracle = std::function<int(const Puzzle&)>;

int solver_answer(const Puzzle& puzzle);

/// One puzzle on which the suspect is wrong.
struct Fault {
  Ability ability = Ability::answer;
  Puzzle puzzle{};
  Outcome outcome{};
  /// The right answer, or for `Ability::distance` the right distance.
  int expected = no_route;
  std::string detail{};

  /// Whether it misses a route. Any answer to a puzzle that has none is too good, however large.
  [[nodiscard]] bool is_too_poor() const {
    return ability == Ability::answer && outcome.verdict == Verdict::wrong_answer &&
           expected != no_route && (outcome.answer == no_route || outcome.answer > expected);
  }
};

/// Compares the part of the reply that `ability` names.
std::optional<Fault> fault_in(const Reply& reply, Ability ability, const Oracle& oracle);

Outcome answered(int answer);

/// Call this inside a catch block.
Outcome crashed_by_exception();

}  // namespace mazecheck
