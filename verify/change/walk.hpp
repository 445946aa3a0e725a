// A walk among the puzzles that reach the changed code. A step costs far less than drawing a
// puzzle.
#pragma once

#include <optional>
#include <span>

#include "props/puzzles/edits.hpp"

namespace mazecheck {

class Walk {
 public:
  Walk(std::size_t region_count, std::uint64_t seed)
      : pools_(region_count), drawn_(region_count), random_(seed) {}

  /// Tells it of a puzzle, its answer, and how often it entered each region. If the puzzle is the
  /// last step and still does what the one before did, the walk goes on from it.
  void add(const Puzzle& puzzle, int answer, std::span<const std::int64_t> counts);

  /// A small change to a puzzle that it has kept. The fewer drawn puzzles have reached a region,
  /// the more steps it gets.
  Puzzle step();

 private:
  struct Kept {
    Puzzle puzzle;
    int answer;
  };
  struct Pool {
    std::vector<Kept> kept;
    int offered = 0;
  };
  /// A region has a pool for each small count. So the walk climbs toward a rule that needs a test
  /// in a loop to pass five times.
  static constexpr int most_counted = 8;
  struct Place {
    std::size_t region;
    int count;
    int index;
  };

  std::vector<std::array<Pool, most_counted>> pools_;
  /// For each region, how many drawn puzzles have entered it.
  std::vector<int> drawn_;
  std::optional<Place> stepped_from_;
  Random random_;
};

}  // namespace mazecheck
