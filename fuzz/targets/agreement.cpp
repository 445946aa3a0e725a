// The solver against the reference on whole puzzles.
#include "fuzz/puzzles.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/oracle.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  // Under sanitizers a dense puzzle takes the reference many seconds, so it is thinned first, and
  // one entrance stands for all. The laws target takes dense puzzles as they are.
  constexpr int max_open = 45;
  const Puzzle given = fuzz::decode(data, size);
  Dice dice(hash_of(given));
  const Puzzle puzzle = thinned(given, max_open, dice);

  const int actual = fuzz::solve_and_reward(puzzle).answer;
  const int expected = reference::answer_from(to_reference(puzzle), dice.pick(reference::corners));
  if (actual != expected) {
    fuzz::fail_on(puzzle, "agreement",
                  "reference: " + std::to_string(expected) + ", solver: " + std::to_string(actual));
  }
  return 0;
}
