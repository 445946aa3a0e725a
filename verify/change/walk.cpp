#include "verify/change/walk.hpp"

#include <algorithm>

namespace mazecheck {
namespace {

constexpr int pool_size = 200;

/// A plate that is symmetric stays so if a cell is flipped together with its images.
Puzzle with_images_flipped(Puzzle puzzle, Random& random) {
  Plate& plate = puzzle.plates[random.below(side)];
  const Plate cell = Plate{1} << random.below(plate_cells);
  Plate images = 0;
  for (int way = 0; way < 2 * turn_count; ++way) {
    if (laid(plate, way) == plate) images |= laid(cell, way);
  }
  plate ^= images;
  return puzzle;
}

}  // namespace

void Walk::add(const Puzzle& puzzle, int answer, std::span<const std::int64_t> counts) {
  const auto count_in = [&](std::size_t region) {
    return static_cast<int>(std::min<std::int64_t>(counts[region], most_counted));
  };
  const std::optional<Place> from = std::exchange(stepped_from_, std::nullopt);
  if (from && count_in(from->region) == from->count) {
    // Left alone, a walk would drift to puzzles with a straight route or none, which hide mistakes.
    Kept& before = pools_[from->region][from->count - 1].kept[from->index];
    if (answer > shortest_possible || answer == before.answer) before = {puzzle, answer};
  }
  for (std::size_t region = 0; region < pools_.size(); ++region) {
    if (count_in(region) == 0) continue;
    auto& [kept, offered] = pools_[region][count_in(region) - 1];
    if (std::ssize(kept) < pool_size) {
      kept.push_back({puzzle, answer});
    } else if (!from) {
      // Each drawn puzzle has the same chance of being kept.
      const int index = random_.below(pool_size + ++offered);
      if (index < pool_size) kept[index] = {puzzle, answer};
    }
  }
}

Puzzle Walk::step() {
  const auto is_used = [](const Pool& pool) { return !pool.kept.empty(); };
  Place place{};
  do {
    place.region = random_.below(static_cast<int>(pools_.size()));
  } while (std::ranges::none_of(pools_[place.region], is_used));
  do {
    place.count = random_.between(1, most_counted);
  } while (!is_used(pools_[place.region][place.count - 1]));
  const std::vector<Kept>& kept = pools_[place.region][place.count - 1].kept;
  place.index = random_.below(static_cast<int>(kept.size()));
  stepped_from_ = place;

  const Puzzle& puzzle = kept[place.index].puzzle;
  const int kind = random_.below(5);
  if (kind == 0) return scrambled(puzzle, random_);
  return kind == 1 ? with_flips(puzzle, random_) : with_images_flipped(puzzle, random_);
}

}  // namespace mazecheck
