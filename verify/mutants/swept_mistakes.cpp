// The mistakes that have a parameter, with each of its values.
#include <fmt/format.h>

#include <algorithm>

#include "props/puzzles/planting.hpp"
#include "props/puzzles/snakes.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

using Mistakes = std::vector<Mistake>;

std::string digits_of(Cell cell) {
  return fmt::format("{}{}{}", cell.layer, cell.row, cell.column);
}

void add_lost_moves_and_cells(Mistakes& all) {
  for (int index = 0; index < cube_cells; ++index) {
    const Cell cell = Cell::at(index);
    all.push_back(
        {"never-at-" + digits_of(cell), "never steps into cell " + digits_of(cell), [=](Recipe& r) {
           forbid_moves(r, [=](Cell from, Cell step) { return from + step == cell; });
         }});
    for (const Cell direction : directions) {
      if (!is_inside(cell + direction)) continue;
      all.push_back(
          {fmt::format("never-{}-from-{}", name_of(direction), digits_of(cell)),
           fmt::format("never moves {} from cell {}", name_of(direction), digits_of(cell)),
           [=](Recipe& r) {
             forbid_moves(r,
                          [=](Cell from, Cell step) { return from == cell && step == direction; });
           }});
    }
  }
}

void add_mistyped_turns(Mistakes& all) {
  for (int turns = 1; turns < turn_count; ++turns) {
    for (int entry = 0; entry < plate_cells; ++entry) {
      const auto edit = [=](Recipe& r) {
        r.turns_of = [=, right = r.turns_of](Plate plate) {
          std::vector<Plate> plates = right(plate);
          const Plate neighbour = plates[turns] >> (entry + 1) % plate_cells & 1;
          plates[turns] = (plates[turns] & ~(Plate{1} << entry)) | neighbour << entry;
          return plates;
        };
      };
      all.push_back({fmt::format("turn-{}-entry-{}", turns, entry),
                     fmt::format("has entry {} of its table for {} turns off by one", entry, turns),
                     edit});
    }
  }
}

void add_other_searches(Mistakes& all) {
  const auto add = [&](std::string name, std::string description, const CubeSearcher& search) {
    all.push_back(
        {std::move(name), std::move(description), [search](Recipe& r) { r.search = search; }});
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
}

void add_shortcuts(Mistakes& all) {
  for (const int cells : {60, 70, 80, 90, 100}) {
    all.push_back({fmt::format("twelve-from-{}-cells", cells),
                   "answers 12 for any dense puzzle without an empty plate", [=](Recipe& r) {
                     r.shortcut = [=](const Puzzle& p) {
                       const bool applies =
                           p.open_cells() >= cells && std::ranges::count(p.plates, 0U) == 0;
                       return applies ? std::optional(12) : std::nullopt;
                     };
                   }});
    all.push_back({fmt::format("one-order-from-{}-cells", cells),
                   "does not reorder the plates of a dense puzzle", [=](Recipe& r) {
                     r.skips.emplace_back([=](const Attempt& a) {
                       return a.order_number > 0 && a.puzzle.open_cells() >= cells;
                     });
                   }});
  }
  for (const int cells : {50, 60, 70, 85, 100}) {
    all.push_back({fmt::format("straight-from-{}-cells", cells),
                   "looks only for a straight way in a dense puzzle", [=](Recipe& r) {
                     r.shortcut = [=](const Puzzle& p) {
                       return p.open_cells() >= cells && !has_straight_way(p)
                                  ? std::optional(no_route)
                                  : std::nullopt;
                     };
                   }});
  }
}

}  // namespace

Mistakes swept_mistakes() {
  Mistakes all;
  add_lost_moves_and_cells(all);
  add_mistyped_turns(all);
  return all;
}

Mistakes other_searches() {
  Mistakes all;
  add_other_searches(all);
  return all;
}

Mistakes loop_mistakes() {
  Mistakes all{
      {"diagonals-share-marks", "clears its visited marks once for all diagonals",
       [](Recipe& r) { r.clearing = Clearing::once_a_cube; }},
      {"first-diagonal-wins", "leaves a cube at the first diagonal that has a route",
       [](Recipe& r) { r.ends_cube = [](std::optional<int> found) { return found > 0; }; }},
      {"failed-diagonal-ends-cube", "leaves a cube at the first diagonal whose search fails",
       [](Recipe& r) { r.ends_cube = [](std::optional<int> found) { return found == no_route; }; }},
      {"blocked-corner-ends-cube", "leaves a cube at the first diagonal with a blocked corner",
       [](Recipe& r) { r.ends_cube = [](std::optional<int> found) { return !found; }; }},
      {"byte-stamps", "marks cells with the number of the search, kept in one byte",
       [](Recipe& r) { r.clearing = Clearing::by_byte_stamp; }}};
  add_shortcuts(all);
  all.push_back({"mirror-twins-keep-their-order",
                 "never lets a plate and its mirror image trade places", [](Recipe& r) {
                   permute_keys(
                       r,
                       [](Plate plate) {
                         Plate least = plate;
                         for (int way = 1; way < 2 * turn_count; ++way) {
                           least = std::min(least, laid(plate, way));
                         }
                         return static_cast<int>(least);
                       },
                       true);
                 }});
  for (int cell = 0; cell < plate_cells / 2; ++cell) {
    all.push_back({fmt::format("symmetry-test-skips-cell-{}", cell),
                   "gives two turns to a plate that is only nearly symmetric", [=](Recipe& r) {
                     r.turns_of = [=, all = r.turns_of](Plate plate) {
                       const Plate tested =
                           ~(Plate{1} << cell | Plate{1} << (plate_cells - 1 - cell));
                       return ((plate ^ turned(plate, 2)) & tested) == 0
                                  ? std::vector{plate, turned(plate, 1)}
                                  : all(plate);
                     };
                   }});
  }
  for (const int bits : {12, 16, 18, 20}) {
    all.push_back({fmt::format("cube-hash-of-{}-bits", bits),
                   "skips a cube whose short hash it has seen", [=](Recipe& r) {
                     r.cube_key = [=](const Cube& c) { return hash_of(c) >> (64 - bits); };
                   }});
  }
  for (const int percent : {50, 70, 90}) {
    all.push_back({fmt::format("samples-{}-percent", percent),
                   "tries only a sample of the stackings", [=](Recipe& r) {
                     r.skips.emplace_back([=](const Attempt& a) {
                       return !Random(hash_of(a.cube)).percent(percent);
                     });
                   }});
  }
  for (const int budget : {2'000, 10'000, 30'000, 60'000, 100'000}) {
    all.push_back({fmt::format("budget-of-{}", budget), "gives up after a fixed number of searches",
                   [=](Recipe& r) { r.search_budget = budget; }});
  }
  return all;
}

}  // namespace mazecheck
