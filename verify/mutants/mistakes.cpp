#include "verify/mutants/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/puzzles/planting.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

using Edit = std::function<void(Recipe&)>;
using Mistakes = std::vector<Mistake>;

constexpr Plate centre = 0b00000'00000'00100'00000'00000;
constexpr Plate inner = 0b00000'01110'01110'01110'00000;
constexpr Turns last_turns{{3, 3, 3, 3, 3}};
constexpr int middle = side / 2;

template <typename Value>
Edit setting(Value Recipe::* decision, const std::type_identity_t<Value>& value) {
  return [=](Recipe& recipe) { recipe.*decision = value; };
}

Edit both(const Edit& first, const Edit& second) {
  return [=](Recipe& recipe) {
    first(recipe);
    second(recipe);
  };
}

Edit skipping(const std::function<bool(const Attempt&)>& is_skipped) {
  return [=](Recipe& recipe) { recipe.skips.push_back(is_skipped); };
}

Edit forbidding(const std::function<bool(Cell from, Cell step)>& is_missing) {
  return [=](Recipe& recipe) { forbid_moves(recipe, is_missing); };
}

Edit never_moving(Cell direction) {
  return forbidding([=](Cell, Cell step) { return step == direction; });
}

Edit adding(const std::vector<Cell>& steps) {
  return [=](Recipe& recipe) { add_moves(recipe, steps); };
}

Edit redirecting(const std::function<Cell(Cell)>& landing) {
  return [=](Recipe& recipe) { redirect_moves(recipe, landing); };
}

Edit never_turning(int layer) {
  return skipping([=](const Attempt& a) { return a.turns[layer] != 0; });
}

/// A plate is turned by applying `turn` to it again and again.
Edit turning_by(const std::function<Plate(Plate)>& turn) {
  return setting(&Recipe::turns_of, [=](Plate plate) {
    std::vector turns{plate};
    while (turns.size() < turn_count) turns.push_back(turn(turns.back()));
    return turns;
  });
}

/// Plates of which `applies` holds are only tried with these numbers of quarter turns.
Edit turning_only(
    const std::vector<int>& counts,
    const std::function<bool(Plate)>& applies = [](Plate) { return true; }) {
  return setting(&Recipe::turns_of, [=, all = std::vector{0, 1, 2, 3}](Plate plate) {
    std::vector<Plate> turns;
    for (const int count : applies(plate) ? counts : all) turns.push_back(turned(plate, count));
    return turns;
  });
}

/// The orders are those that permuting the plates' keys gives, starting from the keys as given or
/// sorted. Plates with equal keys never trade places.
Edit permuting(const std::function<int(Plate)>& key, bool sorts_first) {
  return setting(&Recipe::orders, [=](const Puzzle& puzzle) {
    const auto key_of = [&](int plate) { return key(puzzle.plates[plate]); };
    Order order = given_order;
    if (sorts_first) {
      std::ranges::sort(order, {}, [&](int plate) { return std::pair(key_of(plate), plate); });
    }
    std::vector<Order> orders;
    do {
      orders.push_back(order);
    } while (std::ranges::next_permutation(order, {}, key_of).found);
    return orders;
  });
}

Puzzle with_mirror_twins_merged(Puzzle puzzle) {
  for (Plate& plate : puzzle.plates) {
    plate = *std::ranges::find_if(puzzle.plates, [&](Plate earlier) {
      const auto mirrors_it = [&](int turns) { return turned(mirrored(earlier), turns) == plate; };
      return earlier == plate || std::ranges::any_of(std::array{0, 1, 2, 3}, mirrors_it);
    });
  }
  return puzzle;
}

/// The same for a plate and its mirror image, however each is turned.
int shape_of(Plate plate) {
  Plate least = plate;
  for (int way = 1; way < 2 * turn_count; ++way) least = std::min(least, laid(plate, way));
  return static_cast<int>(least);
}

bool is_reversed_order(const Attempt& attempt) { return attempt.order[0] > attempt.order[4]; }

bool turns_equal_plates_apart(const Attempt& attempt) {
  for (int layer = 0; layer < side; ++layer) {
    for (int other = 0; other < layer; ++other) {
      const auto& plates = attempt.puzzle.plates;
      if (plates[attempt.order[layer]] == plates[attempt.order[other]] &&
          attempt.turns[layer] != attempt.turns[other]) {
        return true;
      }
    }
  }
  return false;
}

/// How many stackings have an open entrance and an open exit.
int promising_stackings(const Puzzle& puzzle) {
  constexpr int ways_between = 6 * turn_count * turn_count * turn_count;
  int corners_so_far = 0;
  int pairs = 0;
  for (const Plate plate : puzzle.plates) {
    const int corners = std::popcount(plate & corner_cells);
    pairs += corners * corners_so_far;
    corners_so_far += corners;
  }
  return 2 * pairs * ways_between;
}

std::string digits_of(Cell cell) {
  return fmt::format("{}{}{}", cell.layer, cell.row, cell.column);
}

using enum Mistake::Kind;

Mistakes mistakes_in_moving() {
  Mistakes all{
      {"never-down", "never moves down a layer", never_moving(down)},
      {"never-north", "never moves to the previous row", never_moving(north)},
      {"never-west", "never moves to the previous column", never_moving(west)},
      {"three-ways-four-diagonals", "tries four diagonals, but lacks one direction within a layer",
       both(try_four_diagonals, never_moving(west))},
      {"forward-only", "only moves toward the exit",
       forbidding([](Cell, Cell step) { return step.index() < 0; })},
      {"never-leaves-top", "never leaves the top layer once it is there",
       forbidding([](Cell from, Cell step) { return from.layer == 4 && step == down; })},
      {"diagonal-steps", "also moves diagonally within a layer",
       adding({north + west, north + east, south + west, south + east})},
      {"mistyped-direction", "has a direction that changes the layer and the column at once",
       adding({down + east})},
      {"flat-index", "steps off the end of a row or layer into the next, as in a flat array",
       redirecting([](Cell to) { return Cell::at(to.index()); })},
      {"negative-index", "takes coordinate -1 for 4, as Python's lists do",
       redirecting([](Cell to) {
         const auto wrap = [](int value) { return value < 0 ? side - 1 : value; };
         return Cell{wrap(to.layer), wrap(to.row), wrap(to.column)};
       })},
      {"column-unchecked", "does not check that the column is below 5",
       redirecting([](Cell to) { return to.column == side ? Cell::at(to.index()) : to; })},
      {"never-back-to-row-0", "never moves back into the first row (> 0 for >= 0)",
       forbidding([](Cell from, Cell step) { return from.row == 1 && step == north; })},
      {"never-back-to-an-edge", "never moves back to coordinate 0 on any axis (> 0 for >= 0)",
       forbidding([](Cell from, Cell step) {
         return !is_inside(from + step + step) && step.index() < 0;
       })},
      {"entrance-unchecked", "does not check that the entrance, or the exit, is open",
       setting(&Recipe::checks_entrance, false)},
      {"ends-unchecked", "checks neither the entrance nor the exit",
       both(setting(&Recipe::checks_entrance, false), setting(&Recipe::checks_exit, false))},
      {"checks-wrong-corner", "tests a corner on the wrong axes before it searches",
       skipping([](const Attempt& a) { return !a.cube.is_open({0, 4, 4}); })},
      {"any-top-corner", "leaves by any corner of the top layer", [](Recipe& r) {
         for (const Cell exit : {Cell{4, 0, 0}, Cell{4, 0, 4}, Cell{4, 4, 0}}) {
           r.diagonals.push_back({entrance_cell, exit});
         }
         r.stops_at = 4;
       }}};
  for (int index = 0; index < cube_cells; ++index) {
    const Cell cell = Cell::at(index);
    all.push_back({"never-at-" + digits_of(cell), "never steps into cell " + digits_of(cell),
                   forbidding([=](Cell from, Cell step) { return from + step == cell; }),
                   at_one_place});
    for (const Cell direction : directions) {
      if (!is_inside(cell + direction)) continue;
      all.push_back(
          {fmt::format("never-{}-from-{}", name_of(direction), digits_of(cell)),
           fmt::format("never moves {} from cell {}", name_of(direction), digits_of(cell)),
           forbidding([=](Cell from, Cell step) { return from == cell && step == direction; }),
           at_one_place});
    }
  }
  return all;
}

Mistakes mistakes_in_searching() {
  Mistakes all{
      {"stack-for-queue", "searches with a stack instead of a queue",
       setting(&Recipe::uses_stack, true)},
      {"stack-four-diagonals", "tries four diagonals, but searches with a stack instead of a queue",
       both(try_four_diagonals, setting(&Recipe::uses_stack, true))},
      {"queue-of-25", "has room for only 25 cells in its queue",
       setting(&Recipe::queue_length, 25)},
      {"queue-of-100", "has room for only 100 cells in its queue",
       setting(&Recipe::queue_length, 100)},
      {"ring-of-8", "queues cells in a ring of 8, which looks empty when it is full",
       setting(&Recipe::ring_size, 8)},
      {"bound-too-tight", "abandons a search that could still gain two moves",
       setting(&Recipe::max_moves, [](int best) { return rank_of(best) - 3; })}};
  const auto add = [&](const std::string& name, const char* what, const CubeSearcher& search) {
    all.push_back({name, what, setting(&Recipe::search, search), other_search});
  };
  for (const bool newer : {false, true}) {
    const std::string ties = newer ? "-newest-first" : "";
    for (const int halves : {3, 4, 6}) {
      add(fmt::format("a-star-estimate-{}-halves{}", halves, ties),
          "uses A* with too high an estimate",
          a_star({.estimate_halves = halves, .prefers_newer = newer}));
    }
    add("a-star-marks-when-queued" + ties, "uses A*, but marks a cell when it is queued",
        a_star({.marks_when_queued = true, .prefers_newer = newer}));
    add("a-star-aims-at-one-corner" + ties, "uses A*, always aiming at the same corner",
        a_star(
            {.marks_when_queued = true, .aims_at_the_usual_exit = true, .prefers_newer = newer}));
    add("greedy" + ties, "always goes on from the cell nearest the exit",
        a_star({.move_cost = 0, .marks_when_queued = true, .prefers_newer = newer}));
    add(newer ? "memoised-depth-first-upward" : "memoised-depth-first",
        "searches depth-first and remembers distances that depend on the path",
        memoised_depth_first(newer));
  }
  for (const int revisits : {0, 1, 2}) {
    add(fmt::format("depth-first-{}-revisits", revisits),
        "searches depth-first, and limits its returns to a cell",
        depth_first_with_revisits(revisits));
  }
  for (int count = 2; count <= 20; count += count < 6 ? 1 : 2) {
    add(fmt::format("{}-sweeps", count), "relaxes all cells a fixed number of times",
        sweeps(count, false));
    add(fmt::format("{}-sweeps-both-ways", count),
        "relaxes all cells to and fro a fixed number of times", sweeps(count, true));
  }
  add("two-ended", "searches from both ends and stops when they first meet", two_ended());
  return all;
}

Mistakes mistakes_in_reading_and_printing() {
  Mistakes all{
      {"zero-is-open", "takes 0 for open and 1 for blocked",
       setting(&Recipe::read, [](Puzzle p) { return cube_of(~set_of(p)); })},
      {"last-cell-unread", "never reads the last cell of the input",
       setting(&Recipe::read, [](Puzzle p) { return with_cell(p, exit_cell, false); })},
      {"plates-on-wrong-axis", "cuts the input into plates along the wrong axis",
       setting(&Recipe::read, [](Puzzle p) { return under_symmetry(p, 2 * 8); })},
      {"counts-cells", "counts the cells of the route instead of its moves",
       setting(&Recipe::print, [](int best) { return best == no_route ? best : best + 1; })},
      {"zero-for-no-route", "prints 0 where there is no route",
       setting(&Recipe::print, [](int best) { return std::max(best, 0); })}};
  for (const int limit : {25, 32, 50, 60}) {
    all.push_back(
        {fmt::format("infinity-{}", limit), fmt::format("takes {} for infinity", limit),
         setting(&Recipe::print, [=](int best) { return best < limit ? best : no_route; })});
  }
  return all;
}

Mistakes mistakes_in_turning() {
  Mistakes all{{"never-turns", "never turns a plate", turning_only({0})},
               {"three-turns", "tries only three of a plate's four turns", turning_only({0, 1, 2})},
               {"half-turns-only", "turns plates by half turns only", turning_only({0, 2})},
               {"turn-loses-centre", "loses the centre cell when it turns a plate",
                turning_by([](Plate p) { return turned(p, 1) & ~centre; })},
               {"turns-outer-ring", "turns only the outer ring of a plate",
                turning_by([](Plate p) { return turned(p & ~inner, 1) | (p & inner); })},
               {"transposes", "transposes a plate instead of turning it",
                turning_by([](Plate p) { return mirrored(turned(p, 1)); })},
               {"third-turn-flips", "flips a plate in its formula for three quarter turns",
                setting(&Recipe::turns_of,
                        [](Plate p) {
                          return std::vector{p, turned(p, 1), turned(p, 2), mirrored(turned(p, 1))};
                        })},
               {"also-flips", "also flips plates over", flip_plates},
               {"end-layer-unturned", "never turns the bottom layer, yet tries one diagonal",
                never_turning(0)},
               {"middle-layer-unturned", "never turns the middle layer, yet tries one diagonal",
                never_turning(middle)},
               {"turns-together", "turns all the plates together", skipping([](const Attempt& a) {
                  return std::ranges::count(a.turns, a.turns[0]) != side;
                })}};
  for (int plate = 0; plate < side; ++plate) {
    all.push_back({fmt::format("middle-plate-{}-unturned", plate + 1),
                   fmt::format("never turns plate {} when it lies in the middle", plate + 1),
                   skipping([=](const Attempt& a) {
                     return a.order[middle] == plate && a.turns[middle] != 0;
                   })});
    for (int turns = 0; turns < turn_count; ++turns) {
      all.push_back(
          {fmt::format("middle-plate-{}-lacks-turn-{}", plate + 1, turns),
           fmt::format("never gives plate {} turn {} when it lies in the middle", plate + 1, turns),
           skipping([=](const Attempt& a) {
             return a.order[middle] == plate && a.turns[middle] == turns;
           }),
           across_cubes});
    }
  }
  for (int turns = 1; turns < turn_count; ++turns) {
    for (int entry = 0; entry < plate_cells; ++entry) {
      const auto mistyped = [=, right = Recipe().turns_of](Plate plate) {
        std::vector<Plate> plates = right(plate);
        const Plate neighbour = plates[turns] >> (entry + 1) % plate_cells & 1;
        plates[turns] = (plates[turns] & ~(Plate{1} << entry)) | neighbour << entry;
        return plates;
      };
      all.push_back({fmt::format("turn-{}-entry-{}", turns, entry),
                     fmt::format("has entry {} of its table for {} turns off by one", entry, turns),
                     setting(&Recipe::turns_of, mistyped), at_one_place});
    }
  }
  return all;
}

Mistakes mistakes_in_ordering() {
  return {
      {"given-order-only", "never reorders the plates",
       setting(&Recipe::orders, [](const Puzzle&) { return std::vector{given_order}; })},
      {"first-plate-fixed", "always leaves the first plate at an end",
       skipping([](const Attempt& a) { return a.order[0] != 0; })},
      {"first-sixty-orders", "tries only the first 60 orders",
       skipping([](const Attempt& a) { return a.order_number >= 60; })},
      {"skips-first-and-last", "skips both the first order and the last combination of turns",
       skipping([](const Attempt& a) { return a.order_number == 0 || a.turns == last_turns; })},
      {"reversal-used-twice", "halves both the orders and the turns by the same reversal symmetry",
       skipping([](const Attempt& a) { return is_reversed_order(a) || a.turns[middle] >= 2; })},
      {"permutes-unsorted", "calls next_permutation on the plates without sorting them first",
       permuting([](Plate p) { return static_cast<int>(p); }, false)},
      {"reuses-plates", "may use a plate twice", reuse_plates}};
}

Mistakes mistakes_in_pruning() {
  Mistakes all{
      {"corner-test-before-turning",
       "skips an order if the bottom plate's corner is blocked before turning",
       skipping([](const Attempt& a) { return !a.puzzle.is_open({a.order[0], 0, 0}); })},
      {"needs-two-cells-a-plate", "gives up when a plate has only one open cell",
       skipping([](const Attempt& a) {
         return std::ranges::any_of(a.cube.plates, std::has_single_bit<Plate>);
       })},
      {"needs-open-neighbour",
       "skips a cube unless the entrance has an open neighbour in its layer, and the exit too",
       skipping([](const Attempt& a) {
         return !(a.cube.is_open({0, 0, 1}) || a.cube.is_open({0, 1, 0})) ||
                !(a.cube.is_open({4, 4, 3}) || a.cube.is_open({4, 3, 4}));
       })}};
  const auto guessing = [](int answer, const std::function<bool(const Puzzle&)>& applies) {
    return setting(&Recipe::shortcut, [=](const Puzzle& puzzle) {
      return applies(puzzle) ? std::optional(answer) : std::nullopt;
    });
  };
  for (const int cells : {60, 70, 80, 90, 100}) {
    all.push_back({fmt::format("twelve-from-{}-cells", cells),
                   "answers 12 for any dense puzzle without an empty plate",
                   guessing(shortest_possible,
                            [=](const Puzzle& p) {
                              return p.open_cells() >= cells &&
                                     std::ranges::count(p.plates, 0U) == 0;
                            }),
                   across_cubes});
    all.push_back({fmt::format("one-order-from-{}-cells", cells),
                   "does not reorder the plates of a dense puzzle", skipping([=](const Attempt& a) {
                     return a.order_number > 0 && a.puzzle.open_cells() >= cells;
                   }),
                   across_cubes});
  }
  for (const int cells : {50, 60, 70, 85, 100}) {
    const auto applies = [=](const Puzzle& p) {
      return p.open_cells() >= cells && !has_straight_way(p);
    };
    all.push_back({fmt::format("straight-from-{}-cells", cells),
                   "looks only for a straight way in a dense puzzle", guessing(no_route, applies),
                   across_cubes});
  }
  for (const int percent : {50, 70, 90, 99}) {
    all.push_back(
        {fmt::format("samples-{}-percent", percent), "tries only a sample of the stackings",
         skipping([=](const Attempt& a) { return !Random(hash_of(a.cube)).percent(percent); }),
         across_cubes});
  }
  for (const int sample : {5'000, 20'000, 60'000}) {
    all.push_back({fmt::format("samples-{}-stackings", sample),
                   fmt::format("tries a random {} of the stackings whose ends are open", sample),
                   skipping([=](const Attempt& a) {
                     return Random(hash_of(a.cube)).below(promising_stackings(a.puzzle)) >= sample;
                   }),
                   across_cubes});
  }
  return all;
}

Mistakes mistakes_in_stopping() {
  Mistakes all{
      {"first-route-wins", "stops at the first stacking that has a route",
       setting(&Recipe::stops_at, cube_cells - 1)},
      {"first-solvable-order-wins", "stops after the first order that has a route",
       setting(&Recipe::stops_after_solvable_order, true)},
      {"stops-at-14", "takes 14 moves for unbeatable", setting(&Recipe::stops_at, 14)},
      {"last-route-wins", "keeps the last route found instead of the shortest",
       setting(&Recipe::keep,
               [](int best, int found) { return found == no_route ? best : found; })},
      {"failure-overwrites-best", "lets a stacking without a route overwrite the best so far",
       setting(
           &Recipe::keep,
           [](int best, int found) { return best == no_route ? found : std::min(best, found); })},
      {"first-diagonal-wins", "leaves a cube at the first diagonal that has a route",
       setting(&Recipe::ends_cube, [](std::optional<int> found) { return found > 0; }),
       across_cubes},
      {"failed-diagonal-ends-cube", "leaves a cube at the first diagonal whose search fails",
       setting(&Recipe::ends_cube, [](std::optional<int> found) { return found == no_route; }),
       across_cubes},
      {"blocked-corner-ends-cube", "leaves a cube at the first diagonal with a blocked corner",
       setting(&Recipe::ends_cube, [](std::optional<int> found) { return !found; }), across_cubes}};
  for (const int budget : {2'000, 10'000, 30'000, 60'000, 100'000}) {
    all.push_back({fmt::format("budget-of-{}", budget), "gives up after a fixed number of searches",
                   setting(&Recipe::search_budget, budget), across_cubes});
  }
  return all;
}

Mistakes mistakes_in_skipping_duplicates() {
  Mistakes all{
      {"equal-counts-are-equal", "takes plates with as many open cells for interchangeable",
       permuting([](Plate p) { return std::popcount(p); }, true)},
      {"mirror-twins-are-equal", "takes a plate and its mirror image for the same plate",
       setting(&Recipe::read, with_mirror_twins_merged)},
      {"mirror-twins-keep-their-order", "never lets a plate and its mirror image trade places",
       permuting(shape_of, true), across_cubes},
      {"equal-plates-turn-together", "always gives equal plates the same turn",
       skipping(turns_equal_plates_apart)},
      {"half-symmetric-unturned", "never turns a plate that a half turn leaves unchanged",
       turning_only({0}, [](Plate p) { return turned(p, 2) == p; })},
      {"mirror-symmetric-two-turns", "gives a plate that is its own mirror image only two turns",
       turning_only({0, 1}, [](Plate p) { return mirrored(p) == p; })},
      {"cube-key-ignores-order", "skips a cube made of the same layers as an earlier one",
       setting(&Recipe::cube_key,
               [](const Cube& c) {
                 std::uint64_t sum = 0;
                 for (const Plate layer : c.plates) sum += Random(layer).next();
                 return sum;
               })},
      {"cube-key-overflows", "remembers cubes by a key that holds only 64 of their 125 cells",
       setting(&Recipe::cube_key,
               [](const Cube& c) { return static_cast<std::uint64_t>(set_of(c)); })}};
  for (int cell = 0; cell < plate_cells / 2; ++cell) {
    const Plate tested = ~(Plate{1} << cell | Plate{1} << (plate_cells - 1 - cell));
    all.push_back(
        {fmt::format("symmetry-test-skips-cell-{}", cell),
         "gives two turns to a plate that is only nearly symmetric",
         turning_only({0, 1}, [=](Plate p) { return ((p ^ turned(p, 2)) & tested) == 0; }),
         across_cubes});
  }
  for (const int bits : {12, 16, 18, 20, 24}) {
    all.push_back(
        {fmt::format("cube-hash-of-{}-bits", bits),
         fmt::format("skips a cube whose {}-bit hash it has seen, without comparing the two", bits),
         setting(&Recipe::cube_key, [=](const Cube& c) { return hash_of(c) >> (64 - bits); }),
         across_cubes});
  }
  return all;
}

Mistakes mistakes_in_cleaning_up() {
  return {{"marks-cleared-once-an-order",
           "clears its visited marks for each order, but not for each turn",
           setting(&Recipe::clearing, Clearing::once_an_order)},
          {"marks-kept-after-success", "does not clear its visited marks after reaching the exit",
           setting(&Recipe::clearing, Clearing::after_failure)},
          {"marks-kept-after-failure", "does not clear its visited marks after a search that fails",
           setting(&Recipe::clearing, Clearing::after_success), across_cubes},
          {"diagonals-share-marks", "clears its visited marks once for all diagonals",
           setting(&Recipe::clearing, Clearing::once_a_cube), across_cubes},
          {"byte-stamps", "marks cells with the number of the search, kept in one byte",
           setting(&Recipe::stamp_bits, 8), across_cubes},
          {"two-byte-stamps", "marks cells with the number of the search, kept in two bytes",
           setting(&Recipe::stamp_bits, 16), across_cubes},
          {"distances-kept", "avoids a cell that an earlier search reached in fewer moves",
           setting(&Recipe::keeps_distances, true), across_cubes},
          {"queue-kept-after-success", "does not empty its queue after reaching the exit",
           setting(&Recipe::keeps_queue_after_success, true)}};
}

// Most are right by a symmetry: reversing the cube, turning it as a whole, or mirroring it.
Mistakes seeming_mistakes() {
  return {
      {"skips-first-order", "skips the first order, whose reverse it still tries",
       skipping([](const Attempt& a) { return a.order_number == 0; }), harmless},
      {"loops-to-1023", "skips the last combination of turns, whose reverse it still tries",
       skipping([](const Attempt& a) { return a.turns == last_turns; }), harmless},
      {"half-the-orders", "tries only one of each order and its reverse",
       skipping(is_reversed_order), harmless},
      {"middle-two-turns", "gives the middle layer only two turns",
       skipping([](const Attempt& a) { return a.turns[middle] >= 2; }), harmless},
      {"bottom-unturned-four-diagonals", "never turns the bottom layer, but tries four diagonals",
       both(try_four_diagonals, never_turning(0)), harmless},
      {"reads-transposed", "swaps rows and columns in every plate",
       setting(&Recipe::read, [](Puzzle p) { return under_symmetry(p, rows_for_columns); }),
       harmless},
      {"tight-bound", "abandons a search two moves short of the best so far",
       setting(&Recipe::max_moves, [](int best) { return rank_of(best) - 2; }), harmless}};
}

}  // namespace

std::vector<Mistake> mistakes() {
  Mistakes all;
  for (const auto topic :
       {mistakes_in_moving, mistakes_in_searching, mistakes_in_reading_and_printing,
        mistakes_in_turning, mistakes_in_ordering, mistakes_in_pruning, mistakes_in_stopping,
        mistakes_in_skipping_duplicates, mistakes_in_cleaning_up, seeming_mistakes}) {
    for (Mistake& mistake : topic()) all.push_back(std::move(mistake));
  }
  return all;
}

std::vector<Mistake> organisations() {
  return {{"one-diagonal", "on one diagonal", [](Recipe&) {}},
          {"four-diagonals", "on four diagonals", try_four_diagonals},
          {"fixed-floor", "on four diagonals with the floor never turned",
           both(try_four_diagonals, never_turning(0))},
          {"half-the-orders", "on one of each order and its reverse", skipping(is_reversed_order)}};
}

void forbid_moves(Recipe& recipe, const std::function<bool(Cell, Cell)>& is_missing) {
  recipe.moves_from = [is_missing, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    std::erase_if(cells, [&](Cell to) { return is_missing(from, to - from); });
    return cells;
  };
}

void redirect_moves(Recipe& recipe, const std::function<Cell(Cell)>& landing) {
  recipe.moves_from = [landing, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    std::ranges::transform(cells, cells.begin(), landing);
    return cells;
  };
}

void add_moves(Recipe& recipe, const std::vector<Cell>& steps) {
  recipe.moves_from = [steps, moves_from = recipe.moves_from](Cell from) {
    std::vector<Cell> cells = moves_from(from);
    for (const Cell step : steps) cells.push_back(from + step);
    return cells;
  };
}

void flip_plates(Recipe& recipe) {
  recipe.turns_of = [turns_of = recipe.turns_of](Plate plate) {
    std::vector<Plate> all = turns_of(plate);
    for (const Plate flipped : turns_of(mirrored(plate))) all.push_back(flipped);
    return all;
  };
}

void reuse_plates(Recipe& recipe) {
  recipe.orders = [](const Puzzle&) {
    std::vector<Order> orders(3125);
    for (int n = 0; Order & order : orders) {
      order = {{n / 625, n / 125 % 5, n / 25 % 5, n / 5 % 5, n % 5}};
      ++n;
    }
    return orders;
  };
}

void try_four_diagonals(Recipe& recipe) {
  recipe.diagonals = {{{0, 0, 0}, {4, 4, 4}},
                      {{0, 0, 4}, {4, 4, 0}},
                      {{0, 4, 0}, {4, 0, 4}},
                      {{0, 4, 4}, {4, 0, 0}}};
}

}  // namespace mazecheck
