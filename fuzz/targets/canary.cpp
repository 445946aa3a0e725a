// Fails on purpose on any puzzle that has a route, to prove that a campaign reports what it finds.
// MAZECHECK_CANARY picks how: overflow, undefined, throw, leak, hang, memory, or a broken claim.
#include <climits>
#include <mazecheck/solver/text.hpp>
#include <stdexcept>
#include <thread>

#include "base/process.hpp"
#include "fuzz/solver_checks.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mazecheck;
  const Puzzle puzzle = fuzz::decode({data, size}).cells;
  fuzz::require(legal_route_property(), {puzzle}, 0);
  detail::note_for_a_crash(puzzle);
  const int answer = solve(puzzle).answer;
  if (answer == no_route) return 0;

  const std::string way = variable("MAZECHECK_CANARY");
  if (way == "overflow") return static_cast<const volatile std::uint8_t*>(data)[size];
  if (way == "undefined") return INT_MAX - shortest_possible + 1 + answer;
  if (way == "throw") {
    if (data[0] == data[1]) throw std::logic_error("a cell is named twice");
    throw std::out_of_range("an input of " + std::to_string(size) + " bytes");
  }
  if (way == "hang") {
    std::this_thread::sleep_for(std::chrono::hours(1));
  } else if (way == "leak" || way == "memory") {
    // Several blocks, since the leak checker may still find a stale pointer to the last one.
    static void* volatile block = nullptr;
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc)
    for (int count = 0; count < 8; ++count) block = std::malloc(way == "leak" ? 1 : 1UL << 32);
    return block == nullptr ? -1 : 0;
  }
  fuzz::fail("the canary's planted fault",
             "answer " + std::to_string(answer) + "\npuzzle: " + to_digits(puzzle));
}
