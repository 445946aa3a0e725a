// Too good an answer. Each rule of the puzzle is broken in a solver of its own. Those that give the
// suspect's answer are then told apart by puzzles that are one broken rule short of a route.
#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "props/puzzles/near_misses.hpp"
#include "verify/explain/experiments.hpp"
#include "verify/families/needles.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

struct BrokenRule {
  /// Completes "It …".
  std::string description;
  double weight;
  RecipeSolver solver;
};
using BrokenRules = std::list<BrokenRule>;

void add(BrokenRules& all, const char* description, double weight,
         const std::function<void(Recipe&)>& edit) {
  Recipe recipe;
  edit(recipe);
  all.push_back({description, weight, RecipeSolver(std::move(recipe))});
}

void add_wrong_ends(BrokenRules& all) {
  add(all, "does not check that the entrance, or the exit, is open", 4,
      [](Recipe& r) { r.checks_entrance = false; });
  add(all, "checks neither the entrance nor the exit", 1,
      [](Recipe& r) { r.checks_entrance = r.checks_exit = false; });
  add(all, "tests that one corner is open, but starts from another, as when axes are swapped", 2,
      [](Recipe& r) {
        r.checks_entrance = false;
        r.skips.emplace_back([](const Attempt& a) {
          return std::popcount(a.cube.plates[0] & corner_cells) +
                     std::popcount(a.cube.plates[side - 1] & corner_cells) <
                 2;
        });
      });

  const auto add_exits = [&](const char* description, const Cube& exits) {
    add(all, description, 0.5, [=](Recipe& r) {
      for (const Cell exit : cells_that_are(true, exits)) {
        r.diagonals.push_back({entrance_cell, exit});
      }
    });
  };
  for (const Plate corners : {corner_cells, 1U, 1U << 4, 1U << 20}) {
    add_exits("ends at a corner that is not opposite its entrance", {{0, 0, 0, 0, corners}});
  }
  const char* const too_soon = "stops before the exit, as when its test leaves out a coordinate";
  for (const Plate cells : {full_plate, 0b11111U << 20, turned(0b11111U, 1)}) {
    add_exits(too_soon, {{0, 0, 0, 0, cells}});
  }
  add_exits(too_soon, cube_of(in_every_layer(1U << 24)));
}

void add_wrong_steps(BrokenRules& all) {
  // A mistyped table of directions gives just one of the steps.
  const auto add_steps = [&](const char* description, const std::vector<Cell>& steps) {
    add(all, description, 1, [&](Recipe& r) { add_moves(r, steps); });
    for (const Cell step : steps) {
      add(all, description, 0.2, [&](Recipe& r) { add_moves(r, {step}); });
    }
  };
  add_steps("steps from coordinate 0 to 4, as an index of -1 does",
            {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}});
  const char* const round_the_edge = "steps off one face of the cube and in at the opposite one";
  add_steps(round_the_edge, {{-4, 0, 0}, {0, -4, 0}, {0, 0, -4}});
  add(all, round_the_edge, 0.1, [](Recipe& r) {
    redirect_moves(r, [](Cell to) {
      return Cell{(to.layer + side) % side, (to.row + side) % side, (to.column + side) % side};
    });
  });
  const char* const next_line = "steps off the end of a row or layer into the next one";
  add_steps(next_line, {{0, 1, -4}, {0, -1, 4}});
  add_steps(next_line, {{1, -4, 0}, {-1, 4, 0}});
  add(all, next_line, 1,
      [](Recipe& r) { redirect_moves(r, [](Cell to) { return Cell::at(to.index()); }); });
  add_steps("jumps over a cell",
            {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {-2, 0, 0}, {0, -2, 0}, {0, 0, -2}});

  std::vector<Cell> diagonals;
  for (int n = 0; n < 27; ++n) {
    const Cell step{n / 9 - 1, n / 3 % 3 - 1, n % 3 - 1};
    if (moves_between({}, step) > 1) diagonals.push_back(step);
  }
  add_steps("takes diagonal steps", diagonals);
  std::erase_if(diagonals, [](Cell step) { return step.layer != 0; });
  add(all, "takes diagonal steps", 1, [&](Recipe& r) { add_moves(r, diagonals); });
}

void add_wrong_cubes(BrokenRules& all) {
  add(all, "flips a plate over", 1, flip_plates);
  add(all, "uses a plate twice", 1, reuse_plates);
  add(all, "takes 0 for open and 1 for blocked", 1,
      [](Recipe& r) { r.read = [](const Puzzle& puzzle) { return cube_of(~set_of(puzzle)); }; });
  add(all, "walks through blocked cells", 0.5, [](Recipe& r) { r.unchecked = all_cells; });
  // By reversal, each cell stands for the opposite one too.
  for (int cell = 1; cell <= cube_cells / 2; ++cell) {
    add(all, "walks through a blocked cell at one place in the cube", 0.05,
        [=](Recipe& r) { r.unchecked = set_of(cell); });
  }
}

const BrokenRules& broken_rules() {
  static const BrokenRules rules = [] {
    BrokenRules all;
    add_wrong_ends(all);
    add_wrong_steps(all);
    add_wrong_cubes(all);
    all.sort([](const BrokenRule& a, const BrokenRule& b) { return a.weight > b.weight; });
    return all;
  }();
  return rules;
}

/// The way that the solver's own search took.
Route way_taken(const RecipeSolver& solver, const RecipeSolver::Result& result) {
  const auto [entrance, exit] = result.diagonal;
  CellSet unvisited =
      (set_of(result.attempt.cube) | set_of(exit) | solver.recipe().unchecked) & ~set_of(entrance);
  std::vector<Route> ways{{entrance}};
  std::size_t next = 0;
  for (; ways.at(next).back() != exit; ++next) {
    const CellSet cells = solver.moves()[ways[next].back().index()] & unvisited;
    unvisited &= ~cells;
    for (const Cell cell : cells_that_are(true, cube_of(cells))) {
      ways.emplace_back(Route(ways[next])).push_back(cell);
    }
  }
  return ways[next];
}

Illustration illustrate(const RecipeSolver& solver, const Puzzle& puzzle, int moves) {
  const RecipeSolver::Result result = solver.find(puzzle, moves).value();
  const Attempt& attempt = result.attempt;
  const bool is_misread = attempt.puzzle != puzzle;
  Illustration drawn{fmt::format("A way of {} moves, marked where it breaks a rule; plates", moves),
                     is_misread ? cube_of(~set_of(attempt.cube)) : attempt.cube,
                     way_taken(solver, result)};
  for (const int plate : attempt.order) drawn.caption += fmt::format(" {}", plate + 1);
  drawn.caption += " from the bottom";
  for (int step = 0; step <= moves; ++step) {
    const Cell cell = drawn.route.at(step);
    const bool is_leap = step > 0 && moves_between(drawn.route[step - 1], cell) != 1;
    const bool is_wrong_exit = step == moves && cell != exit_cell;
    const bool is_on_illegal_plate =
        attempt.turns[cell.layer] >= turn_count ||
        std::ranges::count(attempt.order, attempt.order[cell.layer]) > 1;
    if (!drawn.plates.is_open(cell) || is_leap || is_wrong_exit || is_on_illegal_plate) {
      drawn.marked.push_back(cell);
    }
  }
  return drawn;
}

/// The puzzle with just those cells open that the solver's way passes.
Puzzle way_only(const Puzzle& puzzle, const RecipeSolver& solver,
                const RecipeSolver::Result& result) {
  const Cube walked = cube_of(way_taken(solver, result));
  Puzzle kept;
  for (int layer = 0; layer < side; ++layer) {
    const int plate = result.attempt.order[layer];
    const Plate walked_as_given = taken_back(walked.plates[layer], result.attempt.turns[layer]);
    kept.plates[plate] |= walked_as_given & puzzle.plates[plate];
  }
  return kept;
}

/// Adds a few puzzles without a route in which `solver` finds a way. If it can, it chooses two in
/// which `likeliest` finds none.
void add_probes(std::vector<Puzzle>& probes, const RecipeSolver& solver,
                const RecipeSolver& likeliest, Random& random) {
  for (int tries = 0, found = 0; tries < 5000 && found < 5; ++tries) {
    auto [cube, moves] = random_near_miss(tries % near_miss_kinds, random);
    // A test of the wrong corner shows only where that corner is open.
    if (!solver.recipe().skips.empty()) cube = with_other_corners(cube, 90, random);
    // Only two blocked ends tell a program that checks neither from one that checks one.
    if (!solver.recipe().checks_exit) {
      cube = with_cell(with_cell(cube, entrance_cell, false), exit_cell, false);
    }
    // A rare step takes many tries. It shows in the cube as it lies, which is far quicker to
    // search.
    if (tries >= 60 && solver.copies_found(cube, {as_given}, moves) == 0) continue;
    const bool wants_another_way = found >= 3 && tries < 1500;
    if (wants_another_way && likeliest.copies_found(cube, {as_given}, moves) > 0) continue;
    if (solve(cube).answer != no_route || solver(cube) == no_route) continue;
    if (wants_another_way && likeliest(cube) != no_route) continue;
    probes.push_back(cube);
    ++found;
  }
}

}  // namespace

Cause find_broken_rule(Experiments& experiments, const Puzzle& puzzle, int wrong_answer) {
  Random random(1);
  std::vector<const BrokenRule*> fitting;
  std::vector<Puzzle> probes;
  for (const BrokenRule& rule : broken_rules()) {
    if (experiments.is_out_of_time()) return {};
    // Many rules fit a puzzle by chance, and each takes time to test.
    if (fitting.size() == 6 || (!fitting.empty() && rule.weight < fitting[0]->weight / 15)) break;
    // A program that stops at 12 need not give the shortest way, so any stacking will do.
    if (!rule.solver.find(puzzle, wrong_answer)) continue;
    fitting.push_back(&rule);
    add_probes(probes, rule.solver, fitting[0]->solver, random);
  }
  if (fitting.empty()) return {};

  // A cause must predict right answers too.
  for (int kind = 0; kind < near_miss_kinds; ++kind) {
    const Cube cube = random_near_miss(kind, random).cube;
    probes.push_back(solve(cube).answer == no_route ? cube : cube_of(straight_snake(random)));
  }

  // Most near misses have a way of 12 moves, so a program that always says 12 seems to break rules.
  // It is a rival guess, and fails on a route that is longer as the rule's solver reads it.
  for (const BrokenRule* rule : fitting) {
    probes.push_back(rule->solver.recipe().read(cube_of(best_snake(random, 16, 20))));
  }
  std::vector<Guess> guesses{{Cause::Kind::unknown, "", fitting[0]->weight / 2, {}}};
  for (const Puzzle& probe : probes) {
    guesses[0].chances.push_back(solve(probe).answer == wrong_answer ? 0.02 : 0.9);
  }

  for (const BrokenRule* rule : fitting) {
    if (experiments.is_out_of_time()) return {};
    Guess always{Cause::Kind::breaks_a_rule, rule->description, rule->weight, {}};
    Guess at_times{Cause::Kind::breaks_a_rule, rule->description, rule->weight / 5, {}};
    for (const Puzzle& probe : probes) {
      const int right = solve(probe).answer;
      // A mistake that breaks a rule may lose routes too.
      const double otherwise = right == no_route ? 0.02 : 0.2;
      const bool is_wrong = rule->solver(probe) != right;
      always.chances.push_back(is_wrong ? 0.98 : otherwise);
      at_times.chances.push_back(is_wrong ? 0.6 : otherwise);
    }
    guesses.insert(guesses.end(), {always, at_times});
  }
  Cause cause = experiments.choose_among(guesses, probes, Error::invents_routes);
  if (cause.detail.empty()) return {};
  const auto named = std::ranges::find(fitting, cause.detail, &BrokenRule::description);
  cause.illustration = illustrate((*named)->solver, puzzle, wrong_answer);
  return cause;
}

std::vector<Puzzle> routes_behind(const Puzzle& puzzle, int wrong_answer) {
  std::vector<Puzzle> smaller;
  const Solution best = solve(puzzle);
  if (best.answer != no_route && wrong_answer > best.answer) {
    // It may have kept the route of the last stacking that has so many moves, or of the first.
    const std::vector<Stacking> rivals = stackings_with(puzzle, wrong_answer, 10'000);
    if (rivals.empty()) return {};
    for (const Stacking& rival : {rivals.back(), rivals.front()}) {
      const Cube route = cube_of(shortest_route(stacked(puzzle, rival)));
      smaller.push_back(overlaid(route_only(best), unstacked(route, rival)));
    }
  } else if (wrong_answer != no_route) {
    for (const BrokenRule& rule : broken_rules()) {
      // Single blocked cells are many, and seldom the cause.
      if (smaller.size() == 3 || rule.solver.recipe().unchecked != 0) continue;
      const std::optional<RecipeSolver::Result> found = rule.solver.find(puzzle, wrong_answer);
      if (found) smaller.push_back(way_only(puzzle, rule.solver, *found));
    }
  }
  return smaller;
}

}  // namespace mazecheck
