#include "props/generators/shrink.hpp"

#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>

#include <algorithm>
#include <tuple>

#include "props/generators/move_list.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/planting.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

Puzzle just_the_route(const Puzzle& puzzle) {
  const std::optional<MoveList> list = move_list_of(puzzle);
  return list ? unstacked(list->cube(), list->stacking) : Puzzle{};
}

Puzzles block_all_or_all_but_the_route(const Puzzle& puzzle, Random& /*random*/) {
  return {Puzzle{}, just_the_route(puzzle)};
}

Puzzles block_in_bulk(const Puzzle& puzzle, Random& random) {
  Puzzles smaller;
  std::vector<Cell> cells = cells_that_are(true, puzzle);
  std::erase_if(cells, [route = just_the_route(puzzle)](Cell cell) { return route.is_open(cell); });
  random.shuffle(cells);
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

// A bug that needs equal or symmetric plates is lost when one cell is blocked. So this blocks a
// cell together with all its copies.
Puzzles block_copies(const Puzzle& puzzle, Random& random) {
  const Likeness likeness(puzzle, turn_count);
  Puzzles smaller;
  for (const Cell cell : cells_that_are(true, puzzle)) {
    const Puzzle blocked = without(puzzle, likeness.with_copies(cube_of(Route{cell})));
    if (blocked.open_cells() < puzzle.open_cells() - 1) smaller.push_back(blocked);
  }
  random.shuffle(smaller);
  return smaller;
}

// Shrinking starts over after each success. In a fixed order, the same needed cells would be tried
// first every time.
Puzzles block_singly(const Puzzle& puzzle, Random& random) {
  Puzzles smaller;
  for (const Cell cell : cells_that_are(true, puzzle)) {
    smaller.push_back(with_cell(puzzle, cell, false));
  }
  random.shuffle(smaller);
  return smaller;
}

/// Offers the routes that `edit` makes of the puzzle's route, if they are best routes themselves.
/// It offers only `most` of them, since each costs a run of the suspect.
template <std::vector<MoveList> (*edit)(const MoveList&, Random&), std::size_t most = 24>
Puzzles redraw_route(const Puzzle& puzzle, Random& random) {
  const std::optional<MoveList> list = move_list_of(puzzle);
  if (!list) return {};
  Puzzles redrawn;
  for (const MoveList& edited : edit(*list, random)) {
    if (redrawn.size() == most) break;
    if (edited.is_sound()) redrawn.push_back(unstacked(edited.cube(), edited.stacking));
  }
  return redrawn;
}

// Small steps can get stuck on a long route, even where the bug shows on many short ones.
Puzzles other_short_routes(const Puzzle& puzzle, Random& random) {
  constexpr int small_enough = 20;
  if (puzzle.open_cells() <= small_enough) return {};
  Puzzles others(24);
  for (Puzzle& other : others) other = scrambled(through_one_move(random), random);
  return others;
}

Puzzles normalise(const Puzzle& puzzle, Random& /*random*/) {
  Puzzles plainer;
  if (const std::optional<MoveList> list = move_list_of(puzzle)) {
    plainer.push_back(stacked(puzzle, list->stacking));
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

// The largest steps come first, since a slow suspect has time for only a few runs.
constexpr std::array passes{block_all_or_all_but_the_route,
                            redraw_route<around_one_stretch, 3>,
                            block_in_bulk,
                            block_copies,
                            block_singly,
                            redraw_route<around_one_stretch>,
                            redraw_route<without_one_detour>,
                            redraw_route<shorter_and_rearranged>,
                            normalise,
                            redraw_route<straightened>,
                            other_short_routes};

auto untidiness(const Puzzle& puzzle) {
  const std::optional<MoveList> list = move_list_of(puzzle);
  const bool needs_stacking = list && list->stacking != as_given;
  return std::tuple(needs_stacking, list ? list->bends() : 0, puzzle);
}

/// One pass's candidates, without those that are no simpler than the puzzle.
Puzzles simplified(const Puzzle& puzzle, int pass) {
  Random random(hash_of(puzzle) + pass);
  Puzzles candidates = passes[pass](puzzle, random);
  // This is worked out only for a candidate with as many open cells as the puzzle. It is costly:
  // for an unsolvable puzzle it takes a search for each blocked cell.
  std::optional<decltype(untidiness(puzzle))> before;
  std::erase_if(candidates, [&](const Puzzle& candidate) {
    const int more_open = candidate.open_cells() - puzzle.open_cells();
    if (more_open != 0) return more_open > 0;
    if (!before) before = untidiness(puzzle);
    return untidiness(candidate) >= *before;
  });
  return candidates;
}

}  // namespace

// A pass is only worked out once the earlier ones have found nothing.
rc::Seq<Puzzle> simpler_puzzles(const Puzzle& puzzle) {
  return rc::seq::mapcat(rc::seq::range(0, static_cast<int>(passes.size())), [puzzle](int pass) {
    return rc::seq::fromContainer(simplified(puzzle, pass));
  });
}

}  // namespace mazecheck
