// A user's fuzz target, for test_own_solver.py. BUG picks its solver's bug. By default it is wrong
// where the answer is over 20.
#include <unistd.h>

#include <cstdlib>
#include <mazecheck/fuzz/target.hpp>
#include <mazecheck/props/edits.hpp>

namespace {

int my_solver(const mazecheck::Puzzle& puzzle) {
  using namespace mazecheck;
  const char* setting = std::getenv("BUG");
  const std::string_view bug = setting == nullptr ? "gives up" : setting;
  const int answer = solve(puzzle).answer;
  static int best = no_route;
  if (bug == "remembers") return best = rank_of(answer) < rank_of(best) ? answer : best;
  if (bug == "26" && answer == 26) std::abort();
  if (bug == "exit") _exit(0);
  while (bug == "hang") pause();
  if (bug == "leak" || bug == "memory") {
    // Several blocks, since the leak checker may still find a stale pointer to the last one.
    [[maybe_unused]] static void* volatile block = nullptr;
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc)
    for (int count = 0; count < 8; ++count) block = std::malloc(bug == "leak" ? 1 : 1UL << 32);
  }
  return bug == "gives up" && answer > 20 ? no_route : answer;
}

}  // namespace

MAZECHECK_FUZZ_TARGET(my_solver);
