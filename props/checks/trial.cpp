#include "props/checks/trial.hpp"

#include "props/puzzles/oracle.hpp"

namespace mazecheck {

int solver_answer(const Puzzle& puzzle) { return solve(puzzle).answer; }

Outcome answered(int answer) { return {.answer = answer, .actual = std::to_string(answer)}; }

Outcome crashed_by_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    return {.verdict = Verdict::crash, .actual = std::string("an exception: ") + error.what()};
  } catch (...) {
    return {.verdict = Verdict::crash, .actual = "an exception"};
  }
}

Trial::Trial(const Suspect& suspect, Oracle oracle, bool check_every_answer, Cancelled cancelled)
    : suspect_(suspect),
      oracle_(oracle),
      check_every_answer_(check_every_answer),
      cancelled_(cancelled ? std::move(cancelled) : [] { return false; }) {}

template <typename Call>
auto Trial::guarded(Question question, const Puzzle& puzzle, Call call) {
  try {
    return call();
  } catch (...) {
    throw Finding{question, puzzle, crashed_by_exception(), oracle_(puzzle)};
  }
}

int Trial::answer(const Puzzle& puzzle) {
  ++runs_;
  Outcome outcome = suspect_.run(puzzle, cancelled_);
  if (outcome.verdict != Verdict::pass) {
    throw Finding{Question::answer, puzzle, std::move(outcome), oracle_(puzzle), false};
  }
  return record(puzzle, std::move(outcome));
}

Solution Trial::solve(const Puzzle& puzzle) {
  ++runs_;
  Solution solution = guarded(Question::route, puzzle, [&] { return suspect_.solve(puzzle); });
  record(puzzle, answered(solution.answer));
  return solution;
}

int Trial::distance(const Cube& cube, Cell entrance) {
  return guarded(Question::distance, cube, [&] { return suspect_.distance(cube, entrance); });
}

Puzzle Trial::write_and_read(const Puzzle& puzzle) {
  return guarded(Question::text, puzzle, [&] { return suspect_.write_and_read(puzzle); });
}

int Trial::record(const Puzzle& puzzle, Outcome outcome) {
  answers_.push_back({puzzle, std::move(outcome)});
  if (check_every_answer_) judge(answers_.back(), false);
  return answers_.back().outcome.answer;
}

void Trial::judge(const Answered& answered, bool breaks_property) const {
  const int expected = oracle_(answered.puzzle);
  if (answered.outcome.answer == expected) return;
  Finding finding{Question::answer, answered.puzzle, answered.outcome, expected, breaks_property};
  finding.outcome.verdict = Verdict::wrong_answer;
  throw std::move(finding);
}

void Trial::blame_an_answer() {
  for (const Answered& each : answers_) judge(each, true);
  throw HarnessError("a law is broken, yet every answer agrees with the oracle");
}

void Trial::expect_right_answer(const Puzzle& puzzle) {
  answer(puzzle);
  if (!check_every_answer_) judge(answers_.back(), true);
}

void Trial::expect_legal_route(const Puzzle& puzzle, const Solution& solution) {
  if (auto fault = solution_fault(puzzle, solution)) {
    accuse(Question::route, puzzle, std::to_string(solution.answer), *std::move(fault));
  }
}

void Trial::expect_right_distance(const Cube& cube, Cell entrance, int distance) {
  const int expected =
      reference::distance(to_reference(cube), {entrance.layer, entrance.row, entrance.column});
  if (distance == expected) return;
  Finding finding{Question::distance, cube, answered(distance), expected};
  finding.outcome.verdict = Verdict::wrong_answer;
  finding.detail =
      "the distance in this one cube, from layer " + std::to_string(entrance.layer + 1) + ", row " +
      std::to_string(entrance.row + 1) + ", column " + std::to_string(entrance.column + 1);
  throw std::move(finding);
}

void Trial::accuse(Question question, const Puzzle& puzzle, std::string actual,
                   std::string detail) {
  const Outcome outcome{.verdict = Verdict::wrong_answer, .actual = std::move(actual)};
  throw Finding{question, puzzle, outcome, oracle_(puzzle), true, std::move(detail)};
}

std::vector<Observation> Trial::observations() const {
  std::vector<Observation> all;
  all.reserve(answers_.size());
  for (const auto& [puzzle, outcome] : answers_) {
    all.push_back({puzzle, outcome.answer, outcome.seconds});
  }
  return all;
}

}  // namespace mazecheck
