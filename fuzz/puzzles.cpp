#include "fuzz/puzzles.hpp"

#include <algorithm>
#include <cmath>
#include <mazecheck/solver/text.hpp>

#include "fuzz/mutator.hpp"
#include "props/puzzles/edits.hpp"
#include "solver/search/flood.hpp"

namespace mazecheck::fuzz {
namespace {

constexpr int work_levels = 64;

// libFuzzer counts each of these that an input sets as new coverage.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t,
                                                          cube_cells + 1 + work_levels> counters;

/// A shorter `capacity` drops cells at random.
std::size_t encode(const Puzzle& puzzle, std::uint8_t* data, std::size_t capacity, Dice& dice) {
  std::vector<Cell> cells = cells_that_are(true, puzzle);
  if (cells.size() > capacity) {
    dice.shuffle(cells);
    cells.resize(capacity);
  }
  std::ranges::transform(cells, data, &Cell::index);
  if (!cells.empty() || capacity == 0) return cells.size();
  data[0] = 0;  // libFuzzer takes an empty result for a failure to mutate.
  return 1;
}

void require(const Property& property, const Puzzle& puzzle) {
  static const Suspect suspect = built_in_solver();
  // The reference could take so long to say which answer is wrong that the finding became a hang.
  Trial trial(suspect, solver_answer, false);
  std::string evidence;
  try {
    const std::optional<Finding> finding = property.try_on(trial, puzzle);
    if (!finding) return;
    evidence = "expected " + std::to_string(finding->expected) + ", got " +
               finding->outcome.actual + ": " + finding->detail;
  } catch (const HarnessError&) {
    for (const Observation& seen : trial.observations()) {
      evidence += "answer " + std::to_string(seen.answer) + " for " + to_digits(seen.puzzle) + '\n';
    }
  }
  fail_on(puzzle, property.name, evidence);
}

}  // namespace

Puzzle decode(const std::uint8_t* data, std::size_t size) {
  Puzzle puzzle;
  for (const std::uint8_t byte : std::span(data, size)) {
    puzzle.set_open(Cell::at(byte % cube_cells), true);
  }
  return puzzle;
}

void fail_on(const Puzzle& puzzle, std::string_view claim, const std::string& evidence) {
  fail(claim, evidence + "\npuzzle: " + to_digits(puzzle));
}

Solution solve_and_reward(const Puzzle& puzzle) {
  Solution solution = solve(puzzle);
  for (const search::Kernel& kernel : std::span(search::kernels()).subspan(1)) {
    const Solution other = solve_with(kernel, puzzle);
    if (other == solution) continue;
    fail_on(puzzle, "SIMD targets differ",
            "best: " + std::to_string(solution.answer) + ", " + std::string(kernel.name) + ": " +
                std::to_string(other.answer));
  }
  const int work_level = static_cast<int>(2 * std::log2(static_cast<double>(solution.work + 1)));
  counters[rank_of(solution.answer)] = 1;
  counters[cube_cells + 1 + std::min(work_level, work_levels - 1)] = 1;

  static int longest = no_route;
  if (solution.answer > longest) {
    longest = solution.answer;
    (void)std::fprintf(stderr, "LONGEST: %d\n", longest);
  }
  return solution;
}

void require_properties(Cost cost, const Puzzle& puzzle) {
  for (const Property& property : properties()) {
    if (property.cost == cost) require(property, puzzle);
  }
}

}  // namespace mazecheck::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Dice dice(seed);
  return encode(mutated(decode(data, size), dice), data, capacity, dice);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t capacity, unsigned seed) {
  using namespace mazecheck::fuzz;
  mazecheck::Dice dice(seed);
  return encode(crossed(decode(first, first_size), decode(second, second_size), dice), out,
                capacity, dice);
}
// NOLINTEND(readability-identifier-naming)
