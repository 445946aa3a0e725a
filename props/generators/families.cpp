#include "props/generators/families.hpp"

#include <algorithm>

#include "props/generators/near_misses.hpp"
#include "props/generators/planting.hpp"
#include "props/puzzles/corpus.hpp"

namespace mazecheck {
namespace {

/// A stacking at either end of the usual loops over orders and turns, or anywhere between.
Stacking telling_stacking(Dice& dice) {
  Stacking stacking = as_given;
  if (dice.percent(35)) {
    dice.shuffle(stacking);
  } else if (dice.percent(50)) {
    std::ranges::reverse(stacking);
  }
  // A loop may turn either way, and before or after it searches, so any count can be its last.
  const int common_turns = dice.below(turn_count);
  const bool all_alike = dice.percent(50);
  for (Placement& placement : stacking) {
    placement.turns = all_alike ? common_turns : dice.below(turn_count);
  }
  return stacking;
}

Puzzle draw_winding(Dice& dice) {
  const Cube cube = sometimes_padded(cube_of(planted_snake(dice, 16, 36)), dice);
  return unstacked(cube, telling_stacking(dice));  // Most of these are needles too.
}

Puzzle draw_needle(Dice& dice) {
  const Cube cube = first_good([&] { return cube_of(planted_snake(dice, 12, 24)); }, is_needle);
  return unstacked(cube, telling_stacking(dice));
}

Puzzle draw_decoy(Dice& dice) {
  const Route decoy = planted_snake(dice, 14, 20);
  const auto draw = [&] {
    const Route better = planted_snake(dice, moves_of(decoy) - 2, moves_of(decoy) - 2);
    return overlaid(cube_of(decoy), scrambled(cube_of(better), dice));
  };
  return first_good(
      draw, [](const Puzzle& puzzle) { return cube_distance(puzzle) == solve(puzzle).answer + 2; });
}

/// Gives `layer` another turn in which the cube has a longer route. Returns whether it could.
bool add_worse_turn(Cube& cube, int moves, int layer, Dice& dice) {
  for (int tries = 0, solved = 0; tries < 400 && solved < 6; ++tries) {
    Cube worse = cube;
    const auto bits = dice.next();
    worse.plates[layer] = (bits | bits >> plate_cells) & full_plate;
    if (cube_distance(worse) <= moves) continue;
    for (int index = layer * plate_cells; index < (layer + 1) * plate_cells; ++index) {
      const Cube narrower = with_cell(worse, Cell::at(index), false);
      if (cube_distance(narrower) != no_route) worse = narrower;
    }
    Cube widened = cube;
    widened.plates[layer] |= turned(worse.plates[layer], dice.between(1, 3));
    ++solved;
    if (solve(widened).answer != moves || !is_needle(widened)) continue;
    cube = widened;
    return true;
  }
  return false;
}

/// A needle whose neighbours in the loop over turns have routes too, whichever way up it lies. What
/// their searches leave behind then meets the one search that matters.
Puzzle draw_neighbours(Dice& dice) {
  const auto draw = [&] {
    Cube cube = cube_of(planted_snake(dice, 12, 14));
    const int moves = cube_distance(cube);
    const bool done = is_needle(cube) && add_worse_turn(cube, moves, 0, dice) &&
                      add_worse_turn(cube, moves, side - 1, dice);
    return std::pair(cube, done);
  };
  const Cube cube = first_good(draw, [](const auto& drawn) { return drawn.second; }).first;
  // With these turns the best is the top layer's last, also when reversed, in a loop that turns one
  // way or the other.
  Stacking stacking = random_stacking(dice);
  stacking.back().turns = dice.percent(50) ? 1 : 3;
  stacking.front().turns = turn_count - stacking.back().turns;
  return unstacked(cube, stacking);
}

/// One cube with several ways through, which only a breadth-first search is sure to rank.
Puzzle draw_loops(Dice& dice) {
  const Route snake = planted_snake(dice, 18, 34);
  Cube cube = cube_of(snake);
  for (int loops = dice.between(5, 12), tries = 0; loops > 0 && tries < 400; ++tries) {
    const std::optional<Route> detour = rerouted(snake, dice);
    if (!detour || moves_of(*detour) <= moves_of(snake)) continue;
    const Cube looped = overlaid(cube, cube_of(*detour));
    if (looped == cube || solve(looped).answer != moves_of(snake) || !is_needle(looped)) continue;
    cube = looped;
    --loops;
  }
  return scrambled(cube, dice);
}

/// Widens `plate` and `other` until they are alike, or symmetric.
struct Likeness {
  void (*widen)(Plate& plate, Plate& other, int turns);
  /// The best stackings that there must then be: the planted one, its reverse, and their equals.
  std::size_t best_stackings;
};

Plate half_symmetric(Plate plate) { return plate | turned(plate, 2); }

constexpr auto likenesses = std::to_array<Likeness>({
    {[](Plate& plate, Plate& other, int) { other = plate |= other; }, 4},
    {[](Plate& plate, Plate& other, int turns) {
       other = turned(plate |= turned(other, -turns), turns);
     },
     4},
    {[](Plate& plate, Plate& other, int turns) {
       other = turned(mirrored(plate |= mirrored(turned(other, -turns))), turns);
     },
     2},
    {[](Plate& plate, Plate&, int) { plate = half_symmetric(plate | turned(plate, 1)); }, 8},
    // Reversal, or trying four diagonals, makes up for mistreating one plate, but not two.
    {[](Plate& plate, Plate& other, int) {
       plate = half_symmetric(plate);
       other = half_symmetric(other);
     },
     8},
    {[](Plate& plate, Plate& other, int turns) {
       for (Plate* each : {&plate, &other}) *each |= turned(mirrored(turned(*each, turns)), -turns);
     },
     2},
});

Puzzle draw_twins(Dice& dice) {
  const Likeness likeness = dice.pick(likenesses);
  const auto draw = [&] {
    Puzzle puzzle = scrambled(cube_of(planted_snake(dice, 12, 18)), dice);
    likeness.widen(puzzle.plates[0], puzzle.plates[1], dice.below(turn_count));
    dice.shuffle(puzzle.plates);
    return puzzle;
  };
  // The likeness matters to the answer when no other stacking is as good.
  return first_good(draw, [&](const Puzzle& puzzle) {
    return best_stackings(puzzle, likeness.best_stackings + 1).size() == likeness.best_stackings;
  });
}

Puzzle draw_long(Dice& dice) {
  Route snake;
  if (dice.percent(30)) {
    snake = planted_snake(dice, 36, 48);
  } else {
    const CorpusEntry* entry =
        first_good([&] { return &corpus()[dice.below(static_cast<int>(corpus().size()))]; },
                   [](const CorpusEntry* tried) { return tried->answer >= 40; });
    snake = entry->answer == no_route ? straight_snake(dice) : solve(entry->puzzle).route;
    // Aiming past any answer takes every new stretch that is no shorter.
    snake = grown(snake, cube_cells, 60, dice);
  }
  const Cube cube = dice.percent(50) ? cube_of(snake) : mirrored(cube_of(snake));
  return scrambled(cube, dice);
}

Puzzle draw_uniform(Dice& dice) {
  // Between 22% and 38% open, the answer is most in doubt.
  const int percent_open = dice.percent(70) ? dice.between(22, 38) : dice.between(0, 100);
  return random_puzzle(dice, percent_open);
}

Puzzle draw_uneven(Dice& dice) {
  static constexpr std::array densities{0, 5, 10, 10, 15, 15, 20, 20, 30, 30, 45, 70, 100};
  Puzzle puzzle;
  for (Plate& plate : puzzle.plates) plate = random_plate(dice, dice.pick(densities));
  return puzzle;
}

Puzzle draw_dense(Dice& dice) {
  constexpr Plate corners = 0b10001'00000'00000'00000'10001;
  const int kind = dice.below(6);
  if (kind < 2) {  // Roomy, but with no straight way: no early exit, and long floods.
    return scrambled(padded(cube_of(planted_snake(dice, 14, 22)), 300, dice), dice);
  }
  Puzzle puzzle = random_puzzle(dice, dice.between(kind == 5 ? 95 : 80, 100));
  if (kind == 2) puzzle.plates[0] = 0;
  if (kind == 3) {  // Only one plate can be an end.
    for (int plate = 1; plate < side; ++plate) puzzle.plates[plate] &= ~corners;
  }
  return scrambled(puzzle, dice);
}

// The cheap families come first.
constexpr auto registry = std::to_array<Family>({
    {"winding", "a planted route that needs every direction", true, draw_winding},
    {"near-miss", "unsolvable or longer by exactly one broken rule", true, draw_near_miss},
    {"needle", "only one stacking and its reverse are best", true, draw_needle},
    {"decoy", "the first stacking is two moves worse than the best", true, draw_decoy},
    {"twins", "equal, mirrored or symmetric plates that the answer depends on", true, draw_twins},
    {"loops", "several ways of different length through the best cube", true, draw_loops},
    {"neighbours", "turning an end of the best stacking gives a longer route", true,
     draw_neighbours},
    {"long", "long answers, from search and from changing the corpus", true, draw_long},
    {"uniform", "one density, most often where the answer is in doubt", false, draw_uniform},
    {"uneven", "plates of very different density, full and empty ones too", false, draw_uneven},
    {"dense", "what costs naive programs the most, solvable and not", false, draw_dense},
});

}  // namespace

std::span<const Family> families() { return registry; }

const Family& family_in_turn(std::int64_t index) {
  constexpr std::int64_t cheap = std::ranges::count(registry, true, &Family::cheap);
  return registry[index < 3 * cheap ? index % cheap : (index - 2 * cheap) % std::ssize(registry)];
}

}  // namespace mazecheck
