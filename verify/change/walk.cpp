#include "verify/change/walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace mazecheck {
namespace {

constexpr int pool_size = 200;

/// One cell, which is about as likely to be open as blocked.
Plate cell_to_flip(Plate plate, Random& random) {
  const bool must_be_open = plate != 0 && random.percent(40);
  for (;;) {
    const Plate cell = Plate{1} << random.below(plate_cells);
    if (!must_be_open || (plate & cell) != 0) return cell;
  }
}

/// A plate that is symmetric stays so if a cell is flipped together with its images.
Plate with_its_images(Plate cell, Plate plate) {
  Plate images = 0;
  for (int way = 0; way < 2 * turn_count; ++way) {
    if (laid(plate, way) == plate) images |= laid(cell, way);
  }
  return images;
}

}  // namespace

void Walk::add(const Puzzle& puzzle, int answer, std::span<const std::int64_t> counts) {
  const auto count_in = [&](std::size_t region) {
    return static_cast<int>(std::min<std::int64_t>(counts[region], most_counted));
  };
  const std::optional<Place> from = std::exchange(stepped_from_, std::nullopt);
  if (from && count_in(from->region) == from->count) {
    // Left alone, a walk would drift to puzzles with a short route or none. Those have many best
    // stackings, which hide a mistake, so a shorter route is seldom accepted.
    Kept& before = pools_[from->region][from->count - 1].kept[from->index];
    const bool is_winding = answer > shortest_possible;
    if (answer == before.answer || (is_winding && (answer > before.answer || random_.percent(5)))) {
      before = {puzzle, answer};
    }
  }
  for (std::size_t region = 0; region < pools_.size(); ++region) {
    if (count_in(region) == 0) continue;
    if (!from) ++drawn_[region];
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
  const auto weight = [&](std::size_t region) {
    const bool is_reached = std::ranges::any_of(pools_[region], is_used);
    return is_reached ? 1 + static_cast<int>(10'000 / std::sqrt(100.0 + drawn_[region])) : 0;
  };
  std::vector<std::size_t> regions(pools_.size());
  std::iota(regions.begin(), regions.end(), 0);
  Place place{random_.pick_by_weight(regions, weight), 0, 0};
  do {
    place.count = random_.between(1, most_counted);
  } while (!is_used(pools_[place.region][place.count - 1]));
  const std::vector<Kept>& kept = pools_[place.region][place.count - 1].kept;
  place.index = random_.below(static_cast<int>(kept.size()));
  stepped_from_ = place;

  Puzzle puzzle = kept[place.index].puzzle;
  Plate& plate = puzzle.plates[random_.below(side)];
  const int kind = random_.below(12);
  if (kind == 0) return scrambled(puzzle, random_);
  if (kind == 1 || kind == 2) return reordered(puzzle, random_order(random_));
  if (kind == 3) return with_flips(puzzle, random_);
  const Plate cell = cell_to_flip(plate, random_);
  plate = kind == 4   ? turned(plate, random_.between(1, 3))
          : kind <= 6 ? plate ^ cell
                      : plate ^ with_its_images(cell, plate);
  return puzzle;
}

}  // namespace mazecheck
