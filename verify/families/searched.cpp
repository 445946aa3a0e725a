#include "verify/families/searched.hpp"

#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/near_misses.hpp"
#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

/// Most often a stacking that the usual loops over orders and turns reach first or last.
Stacking edge_case_stacking(Random& random) {
  Stacking stacking = as_given;
  if (random.percent(35)) {
    random.shuffle(stacking);
  } else if (random.percent(50)) {
    std::ranges::reverse(stacking);
  }
  // A loop may turn either way, and before or after it searches, so any count can be its last.
  const int common_turns = random.below(turn_count);
  const bool all_alike = random.percent(50);
  for (Placement& placement : stacking) {
    placement.turns = all_alike ? common_turns : random.below(turn_count);
  }
  return stacking;
}

/// Gives `layer` another turn in which the cube has a longer route. Returns whether it could.
bool add_worse_turn(Cube& cube, int moves, int layer, Random& random) {
  for (int tries = 0, solved = 0; tries < 400 && solved < 6; ++tries) {
    Cube worse = cube;
    const auto bits = random.next();
    worse.plates[layer] = (bits | bits >> plate_cells) & full_plate;
    if (cube_distance(worse) <= moves) continue;
    for (int index = layer * plate_cells; index < (layer + 1) * plate_cells; ++index) {
      const Cube narrower = with_cell(worse, Cell::at(index), false);
      if (cube_distance(narrower) != no_route) worse = narrower;
    }
    Cube widened = cube;
    widened.plates[layer] |= turned(worse.plates[layer], random.between(1, 3));
    ++solved;
    if (solve(widened).answer != moves || !is_needle(widened)) continue;
    cube = widened;
    return true;
  }
  return false;
}

/// A way of opening more cells in two plates, until they are alike or symmetric.
struct Widening {
  void (*widen)(Plate& plate, Plate& other, int turns);
  /// How many best stackings the likeness alone implies. The planted one and its reverse make two,
  /// and each equal pair or half-turn symmetry doubles that.
  std::size_t best_stackings;
};

Plate half_symmetric(Plate plate) { return plate | turned(plate, 2); }

constexpr auto widenings = std::to_array<Widening>({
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
    // A program that tries too few turns of one plate may still find the reversed stacking, or
    // another diagonal. With two such plates it is less lucky.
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

Puzzle draw_winding(Random& random) {
  const Cube cube = sometimes_padded(cube_of(best_snake(random, 16, 36)), random);
  return unstacked(cube, edge_case_stacking(random));  // Most of these are needles too.
}

Puzzle draw_near_miss(Random& random) {
  const int kind = random.below(near_miss_kinds);
  const bool with_long_way = random.percent(30);
  const auto draw = [&] {
    NearMiss near_miss = random_near_miss(kind, random);
    if (with_long_way) {
      near_miss.cube =
          overlaid(near_miss.cube, scrambled(cube_of(best_snake(random, 14, 22)), random));
    }
    return near_miss;
  };
  const NearMiss near_miss = first_good(
      draw, [](const NearMiss& tried) { return rank_of(solve(tried.cube).answer) > tried.moves; });
  return scrambled(sometimes_padded(near_miss.cube, random), random);
}

Puzzle draw_needle(Random& random) {
  const Cube cube = first_good([&] { return cube_of(best_snake(random, 12, 24)); }, is_needle);
  return unstacked(cube, edge_case_stacking(random));
}

Puzzle draw_decoy(Random& random) {
  const Route decoy = best_snake(random, 14, 20);
  const auto draw = [&] {
    const Route better = best_snake(random, moves_of(decoy) - 2, moves_of(decoy) - 2);
    return overlaid(cube_of(decoy), scrambled(cube_of(better), random));
  };
  return first_good(
      draw, [](const Puzzle& puzzle) { return cube_distance(puzzle) == solve(puzzle).answer + 2; });
}

// Some programs do not clean up after a search that reaches the exit. That only shows if the search
// just before the best one succeeds too. So the top plate gets a second turn with a longer route,
// and so does the bottom plate, which is on top when the program meets the stacking reversed.
Puzzle draw_neighbours(Random& random) {
  const auto draw = [&] {
    Cube cube = cube_of(best_snake(random, 12, 14));
    const int moves = cube_distance(cube);
    const bool done = is_needle(cube) && add_worse_turn(cube, moves, 0, random) &&
                      add_worse_turn(cube, moves, side - 1, random);
    return std::pair(cube, done);
  };
  const Cube cube = first_good(draw, [](const auto& drawn) { return drawn.second; }).first;
  // The top layer's turns are a program's innermost loop. Three turns come last in a clockwise
  // loop, and one turn in an anticlockwise loop, so the worse turn is searched before the best.
  Stacking stacking = random_stacking(random);
  stacking.back().turns = random.percent(50) ? 1 : 3;
  stacking.front().turns = turn_count - stacking.back().turns;
  return unstacked(cube, stacking);
}

// One cube with several ways through, which only a breadth-first search is sure to rank.
Puzzle draw_loops(Random& random) {
  const Route snake = best_snake(random, 18, 34);
  Cube cube = cube_of(snake);
  for (int loops = random.between(5, 12), tries = 0; loops > 0 && tries < 400; ++tries) {
    const std::optional<Route> detour = rerouted(snake, random);
    if (!detour || moves_of(*detour) <= moves_of(snake)) continue;
    const Cube looped = overlaid(cube, cube_of(*detour));
    if (looped == cube || solve(looped).answer != moves_of(snake) || !is_needle(looped)) continue;
    cube = looped;
    --loops;
  }
  return scrambled(cube, random);
}

Puzzle draw_rivals(Random& random) {
  const auto has_rival = [](const Puzzle& puzzle) {
    const int answer = solve(puzzle).answer;
    return answer > shortest_possible && has_stacking_of(puzzle, answer + 2);
  };
  const auto two_routes = [&] {
    const Route snake = best_snake(random, 14, 20);
    const Cube rival = cube_of(grown(snake, moves_of(snake) + 2, 40, random));
    return first_good([&] { return overlaid(cube_of(snake), scrambled(rival, random)); },
                      has_rival);
  };
  return scrambled(first_good(two_routes, has_rival), random);
}

Puzzle draw_twins(Random& random) {
  const Widening widening = random.pick(widenings);
  const auto draw = [&] {
    Puzzle puzzle = scrambled(cube_of(best_snake(random, 12, 18)), random);
    widening.widen(puzzle.plates[0], puzzle.plates[1], random.below(turn_count));
    random.shuffle(puzzle.plates);
    return puzzle;
  };
  // If any further stacking were as good, a program that mishandles the likeness could use that.
  return first_good(draw, [&](const Puzzle& puzzle) {
    return best_stackings(puzzle, widening.best_stackings + 1).size() == widening.best_stackings;
  });
}

Puzzle draw_long(Random& random) {
  Route snake;
  if (random.percent(30)) {
    snake = best_snake(random, 36, 48);
  } else {
    const CorpusEntry* entry = first_good(
        [&] { return &named_puzzles()[random.below(static_cast<int>(named_puzzles().size()))]; },
        [](const CorpusEntry* tried) { return tried->answer >= 40; });
    snake = entry->answer == no_route ? straight_snake(random) : solve(entry->puzzle).route;
    // Aiming past any answer takes every new stretch that is no shorter.
    snake = grown(snake, cube_cells, 60, random);
  }
  const Cube cube = random.percent(50) ? cube_of(snake) : mirrored(cube_of(snake));
  return scrambled(cube, random);
}

Puzzle draw_dense(Random& random) {
  const int kind = random.below(8);
  if (kind < 3) {  // Many open cells but no straight way, so a program cannot stop early.
    const auto draw = [&] {
      const Cube route = cube_of(best_snake(random, 14, 22));
      return kind == 0 ? route : overlaid(route, cube_of(in_every_layer(corner_cells)));
    };
    const Cube cube =
        first_good(draw, [](const Cube& tried) { return solve(tried).answer > shortest_possible; });
    // With the last two plates at its ends, the usual loops meet this cube late, and its reverse
    // too.
    Stacking late = random_stacking(random);
    std::swap(late.front(), *std::ranges::find(late, 3, &Placement::plate));
    std::swap(late.back(), *std::ranges::find(late, 4, &Placement::plate));
    return unstacked(padded(cube, 300, random), late);
  }
  Puzzle puzzle = random_puzzle(random, random.between(kind >= 6 ? 95 : 80, 100));
  if (kind == 3) puzzle.plates[0] = 0;
  // Only one plate can be an end, or only two.
  const int ends = kind == 4 || kind == 5 ? 1 : kind == 6 ? 2 : side;
  for (int plate = ends; plate < side; ++plate) puzzle.plates[plate] &= ~corner_cells;
  return scrambled(puzzle, random);
}

Family searched(std::string_view name, bool is_cheap, Puzzle (*draw)(Random&),
                std::string_view description) {
  const auto unplanted = [draw](Random& random) { return Planted{draw(random)}; };
  return {name, drawn(unplanted), 0, is_cheap, description, true};
}

}  // namespace

std::vector<Family> searched_families() {
  constexpr bool cheap = true;
  constexpr bool costly = false;
  // clang-format off
  return {
      searched("winding", cheap, draw_winding, "a planted route that needs every direction"),
      searched("near-miss", cheap, draw_near_miss, "unsolvable or longer by exactly one broken rule"),
      searched("needle", cheap, draw_needle, "only one stacking and its reverse are best"),
      searched("decoy", cheap, draw_decoy, "the first stacking is two moves worse than the best"),
      searched("rivals", cheap, draw_rivals, "two routes of nearly the same length, in different stackings"),
      searched("twins", cheap, draw_twins, "equal, mirrored or symmetric plates that the answer depends on"),
      searched("loops", cheap, draw_loops, "several ways of different length through the best cube"),
      searched("neighbours", cheap, draw_neighbours, "turning an end of the best stacking gives a longer route"),
      searched("long", cheap, draw_long, "long answers, from search and from changing the corpus"),
      searched("orbits", cheap, draw_orbit, "a route that needs one cell or move in all its symmetric copies"),
      searched("palindromes", cheap, draw_palindrome, "a route that is its own reverse, so that a program meets it only once"),
      searched("forks", cheap, draw_forks, "forks at which A* or a depth-first search goes wrong in every copy"),
      searched("crossings", cheap, draw_crossing, "the best cube has a longer route on another diagonal"),
      searched("lookalikes", cheap, draw_lookalikes, "several plates that only seem equal or symmetric"),
      searched("variants", costly, draw_variant, "corpus puzzles mirrored, rerouted, padded and scrambled"),
      searched("dense", costly, draw_dense, "what costs naive programs the most, solvable and not"),
  };
  // clang-format on
}

}  // namespace mazecheck
