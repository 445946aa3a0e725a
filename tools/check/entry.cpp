// Compiled into each build, with that build's own headers.
#include "entry.hpp"

#include <algorithm>
#include <cstdio>

#include "solver/search/flood.hpp"

extern "C" {

[[gnu::visibility("default")]] constinit mazecheck::Build mazecheck_build{
    [](const std::uint32_t* plates, std::int64_t& work) {
      mazecheck::Puzzle puzzle;
      std::copy_n(plates, mazecheck::side, puzzle.plates.begin());
      const mazecheck::Solution solution = mazecheck::solve(puzzle);
      work += solution.work;
      return solution.answer;
    },
    [](const mazecheck::Puzzle& puzzle, std::size_t simd_target) {
      using namespace mazecheck::search;
      if (simd_target == 0) return mazecheck::solve(puzzle);
      return solve_with(kernels()[simd_target % kernels().size()], puzzle);
    },
    mazecheck::cube_distance};

// NOLINTNEXTLINE(readability-identifier-naming): clang calls this when the counted build is loaded.
void __sanitizer_cov_8bit_counters_init(std::uint8_t* first, std::uint8_t* end) {
  mazecheck_build.edges = {first, end};
}
}

// A sanitized build cannot be loaded, so it is a program. It solves the puzzles on standard input.
int main() {
  mazecheck::Puzzle puzzle;
  for (std::size_t count = 0; std::fread(&puzzle, sizeof puzzle, 1, stdin) == 1; ++count) {
    mazecheck_build.solve(puzzle, count);
    mazecheck::cube_distance(puzzle);
  }
  return 0;
}
