// One property being tried on one puzzle: the questions it may put to the suspect, and the ways in
// which it may accuse it.
#pragma once

#include <mazecheck/props/suspect.hpp>
#include <optional>
#include <stdexcept>

namespace mazecheck {

/// Gives the right answer to a puzzle.
using Oracle = int (*)(const Puzzle&);

int solver_answer(const Puzzle& puzzle);

Outcome answered(int answer);

/// Call this inside a catch block.
Outcome crashed_by_exception();

/// The suspect's function that was asked.
enum class Question : std::uint8_t { answer, route, distance, text };

/// One puzzle on which the suspect is wrong.
struct Finding {
  Question question = Question::answer;
  Puzzle puzzle;
  Outcome outcome;
  /// The right answer, or for `Question::distance` the right distance.
  int expected = no_route;
  /// False if the fault turned up in passing, while the property itself may hold.
  bool breaks_property = true;
  std::string detail{};
};

/// The harness contradicts itself, so that nothing can be said of the suspect.
class HarnessError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The suspect did not build or start.
class StartError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Observation {
  Puzzle puzzle;
  int answer;
  double seconds;
};

/// Every member that finds the suspect wrong ends the trial by throwing a Finding.
class Trial {
 public:
  /// With `check_every_answer`, an answer that obeys a law but is wrong does not slip through.
  Trial(const Suspect& suspect, Oracle oracle, bool check_every_answer, Cancelled cancelled = {});

  int answer(const Puzzle& puzzle);
  Solution solve(const Puzzle& puzzle);
  int distance(const Cube& cube, Cell entrance);
  Puzzle write_and_read(const Puzzle& puzzle);

  /// After a broken law: accuses the first answer so far that the oracle contradicts.
  [[noreturn]] void blame_an_answer();
  void expect_right_answer(const Puzzle& puzzle);
  void expect_legal_route(const Puzzle& puzzle, const Solution& solution);
  void expect_right_distance(const Cube& cube, Cell entrance, int distance);
  [[noreturn]] void accuse(Question question, const Puzzle& puzzle, std::string actual,
                           std::string detail);

  /// How often the suspect was asked to solve a whole puzzle.
  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] std::vector<Observation> observations() const;

 private:
  struct Answered {
    Puzzle puzzle;
    Outcome outcome;
  };

  int record(const Puzzle& puzzle, Outcome outcome);
  void judge(const Answered& answered, bool breaks_property) const;
  template <typename Call>
  auto guarded(Question question, const Puzzle& puzzle, Call call);

  const Suspect& suspect_;
  Oracle oracle_;
  bool check_every_answer_;
  Cancelled cancelled_;
  std::vector<Answered> answers_;
  int runs_ = 0;
};

}  // namespace mazecheck
