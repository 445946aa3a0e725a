#include "fuzz/solver_checks.hpp"

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "fuzz/feedback.hpp"
#include "fuzz/mutator.hpp"
#include "props/checks/crash_note.hpp"
#include "props/puzzles/named.hpp"
#include "solver/search/flood.hpp"

namespace mazecheck::fuzz {
namespace {

std::size_t store(const Input& input, std::uint8_t* data, std::size_t capacity) {
  const std::vector<std::uint8_t> bytes = encode(input);
  return std::copy_n(bytes.begin(), std::min(bytes.size(), capacity), data) - data;
}

}  // namespace

Puzzle (*mutate_cells)(Puzzle, Random&) = mutated;

void fail_on(const Puzzle& puzzle, std::string_view claim, const std::string& evidence) {
  forget_crash_note();
  fail(claim, evidence + "\npuzzle: " + to_digits(puzzle));
}

Solution solve_and_reward(const Puzzle& puzzle) {
  note_for_a_crash(puzzle);
  Solution solution = solve(puzzle);
  for (const search::Kernel& kernel : std::span(search::kernels()).subspan(1)) {
    const Solution other = solve_with(kernel, puzzle);
    if (other == solution) continue;
    fail_on(puzzle, "SIMD targets differ",
            "best: " + std::to_string(solution.answer) + ", " + std::string(kernel.name) + ": " +
                std::to_string(other.answer));
  }
  reward(solution);
  return solution;
}

Solution solve_on_one_target(const Puzzle& puzzle, std::uint32_t pick) {
  note_for_a_crash(puzzle);
  Solution solution = solve_with(search::kernels()[pick * search::kernels().size() >> 32], puzzle);
  reward(solution);
  return solution;
}

void require(const Property& property, const Case& given) {
  static const Suspect suspect = built_in_solver();
  std::vector<Reply> replies;
  for (const Puzzle& puzzle : property.puzzles(given)) {
    note_for_a_crash(puzzle);
    const Reply& reply = replies.emplace_back(ask(suspect, property.needs, puzzle, {}));
    if (property.law != nullptr && reply.outcome.verdict == Verdict::pass) continue;
    if (const std::optional<Fault> fault = fault_in(reply, property.needs, solver_answer)) {
      fail_on(puzzle, property.name, "got " + fault->outcome.actual + ": " + fault->detail);
    }
  }
  if (property.law == nullptr || property.law(given, replies)) return;

  // The reference could take so long to say which answer is wrong that the finding became a hang.
  // A route is checked on its own, so the poorest answer is the one to doubt.
  std::string evidence;
  for (const Reply& reply : replies) {
    evidence += "answer " + reply.outcome.actual + " for " + to_digits(reply.puzzle) + '\n';
  }
  const auto poorest = std::ranges::max_element(
      replies, {}, [](const Reply& reply) { return rank_of(reply.outcome.answer); });
  fail_on(poorest->puzzle, property.name, evidence);
}

void require(std::string_view property, const Case& given) {
  require(named(properties(), property, "property"), given);
}

}  // namespace mazecheck::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Random random(seed);
  Input input = decode({data, size});
  if (random.percent(85)) input.cells = mutate_cells(input.cells, random);
  if (random.percent(80)) input.bits = static_cast<std::uint32_t>(random.next());
  return store(input, data, capacity);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Random random(seed);
  Input input = decode({first, first_size});
  const Input other = decode({second, second_size});
  // A mix of plates seldom has a route, so most often it is the variation that crosses over.
  if (random.percent(25)) input.cells = crossed(input.cells, other.cells, random);
  input.bits ^= other.bits;
  return store(input, out, capacity);
}
// NOLINTEND(readability-identifier-naming)
