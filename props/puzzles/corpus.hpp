// corpus/puzzles.txt, compiled in.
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
};

/// In the order in which `verify` tries them.
std::span<const CorpusEntry> corpus();

}  // namespace mazecheck
