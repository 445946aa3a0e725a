#include "props/generators/simplify.hpp"

#include <algorithm>
#include <tuple>

#include "props/generators/sketch.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

// Passes that have many candidates offer only some, since each costs a run of the suspect.
constexpr std::size_t max_redrawn = 24;

Puzzles block_in_bulk(const Puzzle& puzzle, Dice& dice) {
  Puzzles smaller{Puzzle{}};
  std::vector<Cell> cells = cells_that_are(true, puzzle);
  if (const std::optional<Sketch> sketch = sketch_of(puzzle)) {
    const Puzzle route = unstacked(sketch->cube(), sketch->stacking);
    smaller.push_back(route);
    std::erase_if(cells, [&](Cell cell) { return route.is_open(cell); });
  }
  dice.shuffle(cells);
  for (std::size_t size = cells.size() / 2; size >= std::max<std::size_t>(2, cells.size() / 8);
       size /= 2) {
    for (std::size_t first = 0; first + size <= cells.size(); first += size) {
      Puzzle& blocked = smaller.emplace_back(puzzle);
      for (std::size_t cell = first; cell < first + size; ++cell) {
        blocked.set_open(cells[cell], false);
      }
    }
  }
  return smaller;
}

// Shrinking starts over after each success. In a fixed order, the same needed cells would be tried
// first every time.
Puzzles block_singly(const Puzzle& puzzle, Dice& dice) {
  Puzzles smaller;
  for (const Cell cell : cells_that_are(true, puzzle)) {
    smaller.push_back(with_cell(puzzle, cell, false));
  }
  dice.shuffle(smaller);
  return smaller;
}

/// Offers each sketch that `edit` makes of the puzzle's route, if it is a best route itself.
template <std::vector<Sketch> (*edit)(const Sketch&, Dice&)>
Puzzles redraw_route(const Puzzle& puzzle, Dice& dice) {
  const std::optional<Sketch> sketch = sketch_of(puzzle);
  if (!sketch) return {};
  Puzzles redrawn;
  for (const Sketch& edited : edit(*sketch, dice)) {
    if (redrawn.size() == max_redrawn) break;
    if (edited.is_sound()) redrawn.push_back(unstacked(edited.cube(), edited.stacking));
  }
  return redrawn;
}

Puzzles normalise(const Puzzle& puzzle, Dice& /*dice*/) {
  Puzzles plainer;
  if (const std::optional<Sketch> sketch = sketch_of(puzzle)) {
    plainer.push_back(stacked(puzzle, sketch->stacking));
  }
  for (int plate = 0; plate < side; ++plate) {
    for (int other = plate + 1; other < side; ++other) {
      Puzzle& swapped = plainer.emplace_back(puzzle);
      std::swap(swapped.plates[plate], swapped.plates[other]);
    }
    for (int turns = 1; turns < turn_count; ++turns) {
      plainer.emplace_back(puzzle).plates[plate] = turned(puzzle.plates[plate], turns);
    }
  }
  return plainer;
}

constexpr std::array passes{block_in_bulk,
                            block_singly,
                            redraw_route<without_a_detour>,
                            redraw_route<around_one_stretch>,
                            redraw_route<shorter_and_rearranged>,
                            normalise,
                            redraw_route<straightened>};

auto untidiness(const Puzzle& puzzle) {
  const std::optional<Sketch> sketch = sketch_of(puzzle);
  const bool needs_stacking = sketch && sketch->stacking != as_given;
  return std::tuple(needs_stacking, sketch ? sketch->bends() : 0, puzzle);
}

}  // namespace

int simplify_passes() { return passes.size(); }

Puzzles simplified(const Puzzle& puzzle, int pass) {
  Dice dice(hash_of(puzzle));
  Puzzles candidates = passes[pass](puzzle, dice);
  // Only a tie needs this, and for an unsolvable puzzle it takes a solve for each blocked cell.
  std::optional<decltype(untidiness(puzzle))> before;
  std::erase_if(candidates, [&](const Puzzle& candidate) {
    const int gained = candidate.open_cells() - puzzle.open_cells();
    if (gained != 0) return gained > 0;
    if (!before) before = untidiness(puzzle);
    return untidiness(candidate) >= *before;
  });
  return candidates;
}

}  // namespace mazecheck
