// A user's fuzz target, for test_own_solver.py. Its solver is wrong where the answer is over 20.
#include <cstdlib>
#include <mazecheck/fuzz/target.hpp>

namespace {

int gives_up_early(const mazecheck::Puzzle& puzzle) {
  const int answer = solve(puzzle).answer;
  return answer > 20 && std::getenv("MENDED") == nullptr ? mazecheck::no_route : answer;
}

}  // namespace

MAZECHECK_FUZZ_TARGET(gives_up_early);
