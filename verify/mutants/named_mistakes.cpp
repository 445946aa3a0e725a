// The mistakes that have a name of their own.
#include <algorithm>

#include "props/puzzles/edits.hpp"
#include "props/puzzles/snakes.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

constexpr Plate centre = 0b00000'00000'00100'00000'00000;
constexpr Plate inner = 0b00000'01110'01110'01110'00000;
constexpr Turns last_turns{{3, 3, 3, 3, 3}};

}  // namespace

std::vector<Mistake> named_mistakes() {
  return {
      // Movement
      {"never-down", "never moves down a layer",
       [](Recipe& r) { forbid_moves(r, [](Cell, Cell step) { return step == down; }); }},
      {"never-north", "never moves to the previous row",
       [](Recipe& r) { forbid_moves(r, [](Cell, Cell step) { return step == north; }); }},
      {"never-west", "never moves to the previous column",
       [](Recipe& r) { forbid_moves(r, [](Cell, Cell step) { return step == west; }); }},
      {"three-ways-four-diagonals", "tries four diagonals, but lacks one direction within a layer",
       [](Recipe& r) {
         try_four_diagonals(r);
         forbid_moves(r, [](Cell, Cell step) { return step == west; });
       }},
      {"forward-only", "only moves toward the exit",
       [](Recipe& r) { forbid_moves(r, [](Cell, Cell step) { return step.index() < 0; }); }},
      {"never-leaves-top", "never leaves the top layer once it is there",
       [](Recipe& r) {
         forbid_moves(r, [](Cell from, Cell step) { return from.layer == 4 && step == down; });
       }},
      {"diagonal-steps", "also moves diagonally within a layer",
       [](Recipe& r) { add_moves(r, {north + west, north + east, south + west, south + east}); }},
      {"mistyped-direction", "has a direction that changes the layer and the column at once",
       [](Recipe& r) { add_moves(r, {down + east}); }},
      {"stack-for-queue", "searches with a stack instead of a queue",
       [](Recipe& r) { r.uses_stack = true; }},

      {"stack-four-diagonals", "tries four diagonals, but searches with a stack instead of a queue",
       [](Recipe& r) {
         try_four_diagonals(r);
         r.uses_stack = true;
       }},

      // Bounds
      {"flat-index", "steps off the end of a row or layer into the next, as in a flat array",
       [](Recipe& r) { redirect_moves(r, [](Cell to) { return Cell::at(to.index()); }); }},
      {"negative-index", "takes coordinate -1 for 4, as Python's lists do",
       [](Recipe& r) {
         redirect_moves(r, [](Cell to) {
           const auto wrap = [](int value) { return value < 0 ? side - 1 : value; };
           return Cell{wrap(to.layer), wrap(to.row), wrap(to.column)};
         });
       }},
      {"column-unchecked", "does not check that the column is below 5",
       [](Recipe& r) {
         redirect_moves(r, [](Cell to) { return to.column == side ? Cell::at(to.index()) : to; });
       }},
      {"never-back-to-row-0", "never moves back into the first row (> 0 for >= 0)",
       [](Recipe& r) {
         forbid_moves(r, [](Cell from, Cell step) { return from.row == 1 && step == north; });
       }},
      {"never-back-to-an-edge", "never moves back to coordinate 0 on any axis (> 0 for >= 0)",
       [](Recipe& r) {
         forbid_moves(r, [](Cell from, Cell step) {
           return !is_inside(from + step + step) && step.index() < 0;
         });
       }},

      // Entrance and exit
      {"entrance-unchecked", "does not check that the entrance, or the exit, is open",
       [](Recipe& r) { r.checks_entrance = false; }},
      {"ends-unchecked", "checks neither the entrance nor the exit",
       [](Recipe& r) { r.checks_entrance = r.checks_exit = false; }},
      {"checks-wrong-corner", "tests a corner on the wrong axes before it searches",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) { return !a.cube.is_open({0, 4, 4}); });
       }},
      {"any-top-corner", "leaves by any corner of the top layer",
       [](Recipe& r) {
         for (const Cell exit : {Cell{4, 0, 0}, Cell{4, 0, 4}, Cell{4, 4, 0}}) {
           r.diagonals.push_back({entrance_cell, exit});
         }
         r.stops_at = 4;
       }},

      // Reading and printing
      {"zero-is-open", "takes 0 for open and 1 for blocked",
       [](Recipe& r) {
         r.read = [](Puzzle p) {
           for (Plate& plate : p.plates) plate ^= full_plate;
           return p;
         };
       }},
      {"last-cell-unread", "never reads the last cell of the input",
       [](Recipe& r) { r.read = [](Puzzle p) { return with_cell(p, exit_cell, false); }; }},
      {"plates-on-wrong-axis", "cuts the input into plates along the wrong axis",
       [](Recipe& r) { r.read = [](Puzzle p) { return under_symmetry(p, 2 * 8); }; }},
      {"counts-cells", "counts the cells of the route instead of its moves",
       [](Recipe& r) { r.print = [](int best) { return best == no_route ? best : best + 1; }; }},
      {"zero-for-no-route", "prints 0 where there is no route",
       [](Recipe& r) { r.print = [](int best) { return std::max(best, 0); }; }},

      // Turning
      {"never-turns", "never turns a plate",
       [](Recipe& r) { r.turns_of = [](Plate p) { return std::vector{p}; }; }},
      {"three-turns", "tries only three of a plate's four turns",
       [](Recipe& r) {
         r.turns_of = [](Plate p) { return std::vector{p, turned(p, 1), turned(p, 2)}; };
       }},
      {"half-turns-only", "turns plates by half turns only",
       [](Recipe& r) { r.turns_of = [](Plate p) { return std::vector{p, turned(p, 2)}; }; }},
      {"turn-loses-centre", "loses the centre cell when it turns a plate",
       [](Recipe& r) { turn_by(r, [](Plate p) { return turned(p, 1) & ~centre; }); }},
      {"turns-outer-ring", "turns only the outer ring of a plate",
       [](Recipe& r) { turn_by(r, [](Plate p) { return turned(p & ~inner, 1) | (p & inner); }); }},
      {"transposes", "transposes a plate instead of turning it",
       [](Recipe& r) { turn_by(r, [](Plate p) { return mirrored(turned(p, 1)); }); }},
      {"third-turn-flips", "flips a plate in its formula for three quarter turns",
       [](Recipe& r) {
         r.turns_of = [](Plate p) {
           return std::vector{p, turned(p, 1), turned(p, 2), mirrored(turned(p, 1))};
         };
       }},
      {"also-flips", "also flips plates over", flip_plates},
      {"end-layer-unturned", "never turns the bottom layer, yet tries one diagonal",
       [](Recipe& r) { r.skips.emplace_back([](const Attempt& a) { return a.turns[0] != 0; }); }},
      {"middle-layer-unturned", "never turns the middle layer, yet tries one diagonal",
       [](Recipe& r) { r.skips.emplace_back([](const Attempt& a) { return a.turns[2] != 0; }); }},
      {"turns-together", "turns all the plates together",
       [](Recipe& r) {
         r.skips.emplace_back(
             [](const Attempt& a) { return std::ranges::count(a.turns, a.turns[0]) != side; });
       }},

      // Ordering
      {"given-order-only", "never reorders the plates",
       [](Recipe& r) { r.orders = [](const Puzzle&) { return std::vector{given_order}; }; }},
      {"first-plate-fixed", "always leaves the first plate at an end",
       [](Recipe& r) { r.skips.emplace_back([](const Attempt& a) { return a.order[0] != 0; }); }},
      {"first-sixty-orders", "tries only the first 60 orders",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) { return a.order_number >= 60; });
       }},
      {"skips-first-and-last", "skips both the first order and the last combination of turns",
       [](Recipe& r) {
         r.skips.emplace_back(
             [](const Attempt& a) { return a.order_number == 0 || a.turns == last_turns; });
       }},
      {"reversal-used-twice", "halves both the orders and the turns by the same reversal symmetry",
       [](Recipe& r) {
         r.skips.emplace_back(
             [](const Attempt& a) { return a.order[0] > a.order[4] || a.turns[2] >= 2; });
       }},
      {"permutes-unsorted", "calls next_permutation on the plates without sorting them first",
       [](Recipe& r) { permute_keys(r, [](Plate p) { return static_cast<int>(p); }, false); }},
      {"reuses-plates", "may use a plate twice", reuse_plates},

      // Pruning
      {"corner-test-before-turning",
       "skips an order if the bottom plate's corner is blocked before turning",
       [](Recipe& r) {
         r.skips.emplace_back(
             [](const Attempt& a) { return !a.puzzle.is_open({a.order[0], 0, 0}); });
       }},
      {"needs-two-cells-a-plate", "gives up when a plate has only one open cell",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) {
           return std::ranges::any_of(a.cube.plates, std::has_single_bit<Plate>);
         });
       }},
      {"needs-open-neighbour",
       "skips a cube unless the entrance has an open neighbour in its layer, and the exit too",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) {
           return !(a.cube.is_open({0, 0, 1}) || a.cube.is_open({0, 1, 0})) ||
                  !(a.cube.is_open({4, 4, 3}) || a.cube.is_open({4, 3, 4}));
         });
       }},
      {"bound-too-tight", "abandons a search that could still gain two moves",
       [](Recipe& r) { r.max_moves = [](int best) { return rank_of(best) - 3; }; }},

      // Early exits, and keeping the minimum
      {"first-route-wins", "stops at the first stacking that has a route",
       [](Recipe& r) { r.stops_at = cube_cells - 1; }},
      {"first-solvable-order-wins", "stops after the first order that has a route",
       [](Recipe& r) { r.stops_after_solvable_order = true; }},
      {"stops-at-14", "takes 14 moves for unbeatable", [](Recipe& r) { r.stops_at = 14; }},
      {"last-route-wins", "keeps the last route found instead of the shortest",
       [](Recipe& r) {
         r.keep = [](int best, int found) { return found == no_route ? best : found; };
       }},
      {"failure-overwrites-best", "lets a stacking without a route overwrite the best so far",
       [](Recipe& r) {
         r.keep = [keep = r.keep](int best, int found) {
           return found == no_route ? found : keep(best, found);
         };
       }},

      // Caps
      {"infinity-25", "takes 25 for infinity", [](Recipe& r) { set_infinity(r, 25); }},
      {"infinity-32", "takes 32 for infinity", [](Recipe& r) { set_infinity(r, 32); }},
      {"infinity-50", "takes 50 for infinity", [](Recipe& r) { set_infinity(r, 50); }},
      {"infinity-60", "takes 60 for infinity", [](Recipe& r) { set_infinity(r, 60); }},
      {"queue-of-25", "has room for only 25 cells in its queue",
       [](Recipe& r) { r.queue_length = 25; }},
      {"queue-of-100", "has room for only 100 cells in its queue",
       [](Recipe& r) { r.queue_length = 100; }},
      {"ring-of-8", "queues cells in a ring of 8, which looks empty when it is full",
       [](Recipe& r) { r.ring_size = 8; }},

      // De-duplication
      {"equal-counts-are-equal", "takes plates with as many open cells for interchangeable",
       [](Recipe& r) { permute_keys(r, [](Plate p) { return std::popcount(p); }, true); }},
      {"mirror-twins-are-equal", "takes a plate and its mirror image for the same plate",
       [](Recipe& r) {
         merge_plates(r, [](Plate a, Plate b) {
           return std::ranges::any_of(std::array{0, 1, 2, 3},
                                      [&](int t) { return turned(mirrored(a), t) == b; });
         });
       }},
      {"equal-plates-turn-together", "always gives equal plates the same turn",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) {
           for (int n = 0; n < side * side; ++n) {
             const bool equal =
                 a.puzzle.plates[a.order[n / side]] == a.puzzle.plates[a.order[n % side]];
             if (equal && a.turns[n / side] != a.turns[n % side]) return true;
           }
           return false;
         });
       }},
      {"half-symmetric-unturned", "never turns a plate that a half turn leaves unchanged",
       [](Recipe& r) {
         r.turns_of = [all = r.turns_of](Plate p) {
           return turned(p, 2) == p ? std::vector{p} : all(p);
         };
       }},
      {"mirror-symmetric-two-turns", "gives a plate that is its own mirror image only two turns",
       [](Recipe& r) {
         r.turns_of = [all = r.turns_of](Plate p) {
           return mirrored(p) == p ? std::vector{p, turned(p, 1)} : all(p);
         };
       }},
      {"cube-key-ignores-order", "skips a cube made of the same layers as an earlier one",
       [](Recipe& r) {
         r.cube_key = [](const Cube& c) {
           std::uint64_t sum = 0;
           for (const Plate layer : c.plates) sum += Random(layer).next();
           return sum;
         };
       }},
      {"cube-key-overflows", "remembers cubes by a key that holds only 64 of their 125 cells",
       [](Recipe& r) {
         r.cube_key = [](const Cube& c) {
           return c.plates[0] | std::uint64_t{c.plates[1]} << 25 | std::uint64_t{c.plates[2]} << 50;
         };
       }},

      // State left over between stackings
      {"marks-cleared-once-an-order",
       "clears its visited marks for each order, but not for each turn",
       [](Recipe& r) { r.clearing = Clearing::once_an_order; }},
      {"marks-kept-after-success", "does not clear its visited marks after reaching the exit",
       [](Recipe& r) { r.clearing = Clearing::after_failure; }},
      {"queue-kept-after-success", "does not empty its queue after reaching the exit",
       [](Recipe& r) { r.keeps_queue_after_success = true; }},
  };
}

// Each is right by a symmetry: reversal, turning the whole cube, or mirroring it.
std::vector<Mistake> harmless_habits() {
  return {
      {"skips-first-order", "skips the first order, whose reverse it still tries",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) { return a.order_number == 0; });
       }},
      {"loops-to-1023", "skips the last combination of turns, whose reverse it still tries",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) { return a.turns == last_turns; });
       }},
      {"half-the-orders", "tries only one of each order and its reverse",
       [](Recipe& r) {
         r.skips.emplace_back([](const Attempt& a) { return a.order[0] > a.order[4]; });
       }},
      {"middle-two-turns", "gives the middle layer only two turns",
       [](Recipe& r) { r.skips.emplace_back([](const Attempt& a) { return a.turns[2] >= 2; }); }},
      {"bottom-unturned-four-diagonals", "never turns the bottom layer, but tries four diagonals",
       [](Recipe& r) {
         try_four_diagonals(r);
         r.skips.emplace_back([](const Attempt& a) { return a.turns[0] != 0; });
       }},
      {"reads-transposed", "swaps rows and columns in every plate",
       [](Recipe& r) { r.read = [](Puzzle p) { return under_symmetry(p, rows_for_columns); }; }},
      {"tight-bound", "abandons a search two moves short of the best so far",
       [](Recipe& r) { r.max_moves = [](int best) { return rank_of(best) - 2; }; }},
  };
}

}  // namespace mazecheck
