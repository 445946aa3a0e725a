// The one SIMD kernel: a breadth-first search from the entrance of many cubes at once.
#pragma once

#include <array>
#include <mazecheck/solver/solve.hpp>
#include <string_view>
#include <vector>

#include "solver/search/bitboard.hpp"

namespace mazecheck::search {

/// The same on every target, so that all targets do the same work and find the same route.
inline constexpr int batch_size = 16;

struct alignas(64) Batch {
  std::array<Word, batch_size> even;
  std::array<Word, batch_size> odd;
};

struct Flooded {
  int moves = 0;
  bool at_exit = false;
};

/// Advances all cubes two moves at a time until one reaches its exit, none grows, or `max_moves`
/// are made. Each cube's entrance must be open, or else the whole cube blocked.
using Flood = Flooded (*)(const Batch& open, Batch& reached, int max_moves);

struct Kernel {
  std::string_view name;
  Flood flood;
};

/// The kernel as compiled for each target that this processor has, the best first.
const std::vector<Kernel>& kernels();

/// `mazecheck::solve` on a chosen target.
Solution solve_with(const Kernel& kernel, const Puzzle& puzzle);

}  // namespace mazecheck::search
