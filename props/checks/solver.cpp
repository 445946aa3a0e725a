#include "props/checks/solver.hpp"

#include <algorithm>
#include <chrono>
#include <future>

#include "props/puzzles/oracle.hpp"
#include "props/puzzles/stackings.hpp"
#include "solver/search/flood.hpp"

namespace mazecheck {
namespace {

// Longer than the scheduler's time slice, so that calls overlap even on one core.
constexpr std::chrono::milliseconds race_time(6);

std::vector<Call> repeat_until_it_differs(const Suspect& suspect, const Call& question,
                                          std::chrono::steady_clock::time_point end) {
  Call first = question;
  ask(suspect, first, {});
  while (first.outcome.verdict == Verdict::pass && std::chrono::steady_clock::now() < end) {
    Call again = question;
    ask(suspect, again, {});
    if (again.outcome.verdict != Verdict::pass || again.solution != first.solution) {
      return {first, again};
    }
  }
  return {first};
}

}  // namespace

std::int64_t History::add(const Puzzle& puzzle) {
  const std::scoped_lock lock(mutex_);
  if (kept_.size() == most_kept) kept_.pop_front();
  kept_.push_back(puzzle);
  return count_++;
}

std::vector<Puzzle> History::before(std::int64_t number) const {
  const std::scoped_lock lock(mutex_);
  return {kept_.begin(), kept_.end() - std::min(count_ - number, std::ssize(kept_))};
}

Setup setup_for(const Suspect& suspect) {
  return {.suspect = suspect,
          .trusted = suspect.check_against_reference ? plain_solution : solve,
          .judges_every_call = !suspect.check_against_reference,
          .may_use_threads = is_built_in(suspect)};
}

void ask_watched(const Setup& setup, Call& call, const Cancelled& cancelled,
                 const Watchdog::Alarm& alarm) {
  if (setup.history != nullptr && call.solves_the_puzzle()) {
    call.number = setup.history->add(call.puzzle);
  }
  const CallInProgress note(setup.seed, call.puzzle, &alarm);
  ask(setup.suspect, call, cancelled);
}

void Solver::begin(std::uint32_t simd_target) {
  calls.clear();
  if (!is_built_in(setup_.suspect)) return;
  simd_target_ = search::kernels()[simd_target % search::kernels().size()].name;
}

const Call& Solver::make(Call call, bool is_served) {
  if (!is_served) throw Lacks{call.ability};
  Call& made = calls.emplace_back(std::move(call));
  made.simd_target = simd_target_;
  try {
    ask_watched(setup_, made, cancelled_, alarm_);
  } catch (...) {
    harness_error = std::current_exception();
  }
  if (harness_error || made.outcome.verdict != Verdict::pass) throw NoReply();
  return made;
}

int Solver::answer(const Puzzle& puzzle) {
  return make({Ability::answer, puzzle}, true).outcome.answer;
}

Solution Solver::solve(const Puzzle& puzzle) {
  return make({Ability::route, puzzle}, setup_.suspect.solve != nullptr).solution;
}

Solution Solver::answer_with_route(const Puzzle& puzzle) {
  if (setup_.suspect.solve) return solve(puzzle);
  Solution solution = setup_.trusted(puzzle);
  solution.answer = answer(puzzle);
  return solution;
}

int Solver::distance(const Cube& cube, Cell corner) {
  return make({Ability::distance, cube, corner}, setup_.suspect.distance != nullptr).outcome.answer;
}

Puzzle Solver::write_and_read(const Puzzle& puzzle) {
  return make({Ability::text, puzzle}, setup_.suspect.write_and_read != nullptr).read_back;
}

std::vector<std::pair<Puzzle, Solution>> Solver::solve_on_threads(
    const std::vector<Puzzle>& puzzles) {
  if (!setup_.suspect.solve) throw Lacks{Ability::route};
  if (!setup_.may_use_threads) throw Lacks{Ability::threads};
  std::vector<std::vector<Call>> made;
  // It stands for all the threads' calls, should one of them crash.
  calls.push_back({.ability = Ability::route,
                   .puzzle = puzzles.at(0),
                   .simd_target = simd_target_,
                   .is_concurrent = true});
  try {
    const CallInProgress note(setup_.seed, puzzles[0], &alarm_);
    const auto end = std::chrono::steady_clock::now() + race_time;
    std::vector<std::future<std::vector<Call>>> threads;
    for (const Puzzle& puzzle : puzzles) {
      Call question = calls.back();
      question.puzzle = puzzle;
      threads.push_back(std::async(std::launch::async, repeat_until_it_differs,
                                   std::cref(setup_.suspect), question, end));
    }
    for (auto& thread : threads) made.push_back(thread.get());
  } catch (const std::system_error&) {
    harness_error = std::current_exception();  // A thread could not be started.
    throw NoReply();
  }
  calls.pop_back();

  std::vector<std::pair<Puzzle, Solution>> results;
  for (const std::vector<Call>& of_one_thread : made) {
    for (const Call& call : of_one_thread) {
      calls.push_back(call);
      if (call.outcome.verdict != Verdict::pass) throw NoReply();
      results.emplace_back(call.puzzle, call.solution);
    }
  }
  return results;
}

int Solver::right_answer(const Puzzle& puzzle, Cell corner) {
  if (!setup_.suspect.check_against_reference) return setup_.trusted(puzzle).answer;
  if (!known_ || std::get<Puzzle>(*known_) != puzzle || std::get<Cell>(*known_) != corner) {
    known_ = {puzzle, corner, reference_answer_from(puzzle, corner)};
  }
  return std::get<int>(*known_);
}

}  // namespace mazecheck
