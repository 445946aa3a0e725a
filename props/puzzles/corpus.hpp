// The puzzles under corpus/, compiled in.
#pragma once

#include <mazecheck/solver/puzzle.hpp>
#include <span>
#include <string>

namespace mazecheck {

struct CorpusEntry {
  std::string name;
  int answer;
  std::string why;
  Puzzle puzzle;
  /// How many of the known mistakes it is the first to expose.
  int exposes = 0;
};

/// The corpus begins with its core: this many sparse puzzles, and then this many dense ones.
inline constexpr std::size_t core_puzzles = 24;
inline constexpr std::size_t core_dense_puzzles = 3;

/// corpus/mutants.txt and corpus/puzzles.txt, in the order in which `verify` tries them.
std::span<const CorpusEntry> corpus();

/// corpus/puzzles.txt alone.
std::span<const CorpusEntry> named_puzzles();

/// corpus/cubes.txt. Each lies in a best stacking.
std::span<const Cube> extreme_cubes();

}  // namespace mazecheck
