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
  /// How many mutants it is the first to expose.
  int exposes = 0;
};

/// How dense a puzzle is, from 0 (under 40 open cells) to 4 (all open), and whether its answer is
/// 12 (0), more (1) or none (2). A naive program finds the lower kinds cheaper.
using PuzzleKind = std::pair<int, int>;
PuzzleKind puzzle_kind(const CorpusEntry& entry);

/// The corpus begins with this many sparse puzzles, which expose the most mutants.
inline constexpr std::size_t first_puzzles = 24;

/// corpus/mutants.txt and corpus/puzzles.txt, in the order in which `verify` tries them.
std::span<const CorpusEntry> corpus();

/// The start of the corpus, which every pass needs: the first puzzles, and one of each other kind.
std::span<const CorpusEntry> required_puzzles();

/// corpus/puzzles.txt alone.
std::span<const CorpusEntry> named_puzzles();

/// corpus/mutants.txt alone.
std::vector<CorpusEntry> mutant_puzzles();

/// corpus/cubes.txt. Each lies in a best stacking.
std::span<const Cube> extreme_cubes();

/// corpus/haystacks.txt. Each lies in its one best stacking.
std::span<const Cube> haystacks();

}  // namespace mazecheck
