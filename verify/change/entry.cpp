// Compiled into each build, with that build's own headers.
#include "verify/change/entry.hpp"

#include <algorithm>

#include "solver/search/flood.hpp"

const mazecheck::Build mazecheck_build{
    [](const std::uint32_t* plates) {
      mazecheck::Puzzle puzzle;
      std::copy_n(plates, mazecheck::side, puzzle.plates.begin());
      return mazecheck::solve(puzzle).answer;
    },
    [](const mazecheck::Puzzle& puzzle, std::size_t simd_target) {
      using namespace mazecheck::search;
      if (simd_target == 0) return mazecheck::solve(puzzle);
      return solve_with(kernels()[simd_target % kernels().size()], puzzle);
    },
    mazecheck::cube_distance};
