#include "verify/explain/breaches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "props/puzzles/near_misses.hpp"
#include "props/puzzles/snakes.hpp"
#include "verify/mutants/mistakes.hpp"

namespace mazecheck {
namespace {

constexpr int confirmations_wanted = 2;
// After this many right answers, the remaining runs are better spent on other causes.
constexpr int most_refutations = 4;

struct Breach {
  /// Completes "It …".
  std::string description;
  RecipeSolver solver;
  /// The illegal steps that it adds, if that is its kind.
  std::vector<Cell> steps{};
};

/// Every step of up to `reach` along each axis for which `is_wanted` holds.
template <typename IsWanted>
std::vector<Cell> steps_where(int reach, IsWanted is_wanted) {
  std::vector<Cell> steps;
  const int width = 2 * reach + 1;
  for (int n = 0; n < width * width * width; ++n) {
    const Cell step{n / width / width - reach, n / width % width - reach, n % width - reach};
    if (is_wanted(step, moves_between({}, step))) steps.push_back(step);
  }
  return steps;
}

/// Those that leave more of the rules intact come first, and whole habits before single steps.
std::vector<Breach> make_breaches() {
  std::vector<Breach> all;
  const auto add = [&](std::string description, const std::function<void(Recipe&)>& edit) {
    Recipe recipe;
    recipe.stops_at = 0;
    edit(recipe);
    all.push_back({std::move(description), RecipeSolver(std::move(recipe))});
  };
  const auto add_steps = [&](const char* description, const std::vector<Cell>& steps) {
    add(description, [&](Recipe& r) { add_moves(r, steps); });
    all.back().steps = steps;
  };
  const auto add_each_step = [&](const char* description, const std::vector<Cell>& steps) {
    for (const Cell step : steps) add_steps(description, {step});
  };
  add("does not check that the entrance, or the exit, is open",
      [](Recipe& r) { r.checks_entrance = false; });
  add("checks neither the entrance nor the exit",
      [](Recipe& r) { r.checks_entrance = r.checks_exit = false; });

  const char* const round_the_edge = "steps off one face of the cube and in at the opposite one";
  const std::vector<Cell> wraps{{4, 0, 0},  {0, 4, 0},  {0, 0, 4},
                                {-4, 0, 0}, {0, -4, 0}, {0, 0, -4}};
  add_steps("steps from coordinate 0 to 4, as an index of -1 does",
            {wraps.begin(), wraps.begin() + 3});
  add_steps(round_the_edge, wraps);
  const char* const next_line = "steps off the end of a row or layer into the next one";
  add(next_line,
      [](Recipe& r) { redirect_moves(r, [](Cell to) { return Cell::at(to.index()); }); });
  add_steps(next_line, {{0, 1, -4}, {0, -1, 4}});
  add_steps(next_line, {{1, -4, 0}, {-1, 4, 0}});
  const char* const diagonal = "takes diagonal steps";
  add_steps(diagonal,
            steps_where(1, [](Cell step, int size) { return size == 2 && step.layer == 0; }));
  add_steps(diagonal, steps_where(1, [](Cell, int size) { return size == 2; }));
  add_steps(diagonal, steps_where(1, [](Cell, int size) { return size >= 2; }));
  add_each_step(round_the_edge, wraps);
  add_each_step(next_line, {{0, 1, -4}, {0, -1, 4}, {1, -4, 0}, {-1, 4, 0}});
  add_each_step(diagonal, steps_where(1, [](Cell, int size) { return size == 2; }));
  add_each_step("jumps over a cell",
                {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {-2, 0, 0}, {0, -2, 0}, {0, 0, -2}});

  const char* const wrong_corner = "ends at a corner that is not opposite its entrance";
  add(wrong_corner, [](Recipe& r) {
    for (const int corner : {2, 4, 6}) {
      r.diagonals.push_back({entrance_cell, under_symmetry(exit_cell, corner)});
    }
  });
  for (const int corner : {2, 4, 6}) {
    add(wrong_corner,
        [=](Recipe& r) { r.diagonals = {{entrance_cell, under_symmetry(exit_cell, corner)}}; });
  }
  add("ends anywhere on the top layer", [](Recipe& r) {
    for (int cell = cube_cells - plate_cells; cell < cube_cells - 1; ++cell) {
      r.diagonals.push_back({entrance_cell, Cell::at(cell)});
    }
  });
  add("flips a plate over", flip_plates);
  add("uses a plate twice", reuse_plates);
  add("takes 0 for open and 1 for blocked",
      [](Recipe& r) { r.read = [](const Puzzle& puzzle) { return cube_of(~set_of(puzzle)); }; });
  // By reversal, each cell stands for the opposite one too.
  for (int cell = 1; cell <= cube_cells / 2; ++cell) {
    add("walks through a blocked cell at one place in the cube",
        [=](Recipe& r) { r.unchecked = set_of(cell); });
  }
  return all;
}

const std::vector<Breach>& breaches() {
  static const std::vector<Breach> all = make_breaches();
  return all;
}

/// The way that the breach's own search took.
Route route_taken(const RecipeSolver& solver, const RecipeSolver::Result& result) {
  const auto [entrance, exit] = result.diagonal;
  CellSet unvisited =
      (set_of(result.attempt.cube) | set_of(exit) | solver.recipe().unchecked) & ~set_of(entrance);
  std::vector<Route> routes{{entrance}};
  for (std::size_t next = 0; routes.at(next).back() != exit; ++next) {
    CellSet cells = solver.moves()[routes[next].back().index()] & unvisited;
    for (unvisited &= ~cells; cells != 0; cells &= cells - 1) {
      Route longer = routes[next];
      longer.push_back(Cell::at(first_of(cells)));
      routes.push_back(std::move(longer));
    }
  }
  return *std::ranges::find(routes, exit, [](const Route& route) { return route.back(); });
}

Illustration illustrate(const Breach& breach, const Puzzle& puzzle, int moves) {
  const RecipeSolver::Result result = breach.solver.find(puzzle, moves).value();
  const Attempt& attempt = result.attempt;
  const bool is_misread = attempt.puzzle != puzzle;
  Illustration drawn{
      fmt::format("A way of {} moves, with the breach marked; plates", result.answer),
      is_misread ? cube_of(~set_of(attempt.cube)) : attempt.cube,
      route_taken(breach.solver, result)};
  for (const int plate : attempt.order) drawn.caption += fmt::format(" {}", plate + 1);
  drawn.caption += " from the bottom";
  for (std::size_t step = 0; step < drawn.route.size(); ++step) {
    const Cell cell = drawn.route[step];
    const bool is_leap = step > 0 && moves_between(drawn.route[step - 1], cell) != 1;
    const bool is_wrong_exit = step + 1 == drawn.route.size() && cell != exit_cell;
    const bool is_on_illegal_plate =
        attempt.turns[cell.layer] >= turn_count ||
        std::ranges::count(attempt.order, attempt.order[cell.layer]) > 1;
    if (!drawn.plates.is_open(cell) || is_leap || is_wrong_exit || is_on_illegal_plate) {
      drawn.marked.push_back(cell);
    }
  }
  return drawn;
}

/// A small unsolvable puzzle to which the first of the breaches gives an answer. As few as possible
/// of the others give the same, or as many as possible if they are all `in_doubt`.
std::optional<Puzzle> telling_puzzle(const std::vector<const Breach*>& suspected, bool in_doubt,
                                     Random& random, const Experiments& experiments) {
  const std::int64_t wanted = in_doubt ? std::ssize(suspected) : 1;
  std::optional<Puzzle> best;
  std::int64_t least_gap = std::ssize(suspected);
  for (int tries = 0, found = 0; tries < 6000 && found < 5 && least_gap > 0; ++tries) {
    if (experiments.is_out_of_time()) break;
    Cube cube = random_near_miss(tries % near_miss_kinds, random).cube;
    if (in_doubt)
      cube = overlaid(cube, random_near_miss(random.below(near_miss_kinds), random).cube);
    if (solve(cube).answer != no_route) continue;
    const int foretold = suspected.front()->solver(cube);
    if (foretold == no_route) continue;
    ++found;
    const std::int64_t alike = std::ranges::count_if(suspected, [&](const Breach* breach) {
      return breach->solver.find(cube, foretold).has_value();
    });
    if (const std::int64_t gap = std::abs(alike - wanted); gap < least_gap) {
      std::tie(best, least_gap) = std::tie(cube, gap);
    }
  }
  return best;
}

}  // namespace

Explanation explain_breach(Experiments& experiments, const Fault& fault) {
  std::vector<const Breach*> suspected;
  for (const Breach& breach : breaches()) {
    if (experiments.is_out_of_time()) return {};
    // A program that stops at 12 need not give the breach's shortest way, so any stacking will do.
    if (breach.solver.find(fault.puzzle, fault.outcome.answer)) suspected.push_back(&breach);
  }
  if (suspected.empty()) return {};
  // A program may have only part of a description, such as a wrap along one axis. So the single
  // steps of the likeliest illegal route are tried too, and that route illustrates them.
  const Illustration first_drawn =
      illustrate(*suspected.front(), fault.puzzle, fault.outcome.answer);
  for (const Breach& breach : breaches()) {
    const auto is_its_step = [&](Cell from, Cell to) {
      return breach.steps == std::vector{to - from};
    };
    const bool is_taken =
        std::ranges::adjacent_find(first_drawn.route, is_its_step) != first_drawn.route.end();
    if (is_taken && std::ranges::count(suspected, &breach) == 0) suspected.push_back(&breach);
  }
  Random random(1);
  bool has_broken_a_rule = false;
  for (int confirmations = 0, refutations = 0;
       !suspected.empty() && refutations < most_refutations;) {
    const Breach* const likeliest = suspected.front();
    if (confirmations == confirmations_wanted) {
      return {
          fmt::format(
              "It {}. That gives exactly its answer, here and on two more puzzles made to test it.",
              likeliest->description),
          likeliest->solver.find(fault.puzzle, fault.outcome.answer)
              ? illustrate(*likeliest, fault.puzzle, fault.outcome.answer)
              : first_drawn};
    }
    const bool in_doubt = refutations > 0 && !has_broken_a_rule;
    if (const auto puzzle = telling_puzzle(suspected, in_doubt, random, experiments)) {
      const std::optional<int> answer = experiments.answer(*puzzle);
      if (!answer) return {};
      has_broken_a_rule |= *answer != no_route;
      refutations += has_broken_a_rule ? 0 : 1;
      std::erase_if(suspected, [&](const Breach* breach) {
        return *answer == no_route ? breach->solver(*puzzle) != no_route
                                   : !breach->solver.find(*puzzle, *answer);
      });
    } else {
      suspected.erase(suspected.begin());
    }
    confirmations = !suspected.empty() && suspected.front() == likeliest ? confirmations + 1 : 0;
  }
  return {};
}

std::vector<Puzzle> illegal_routes(const Puzzle& puzzle, int moves) {
  std::vector<Puzzle> routes;
  for (const Breach& breach : breaches()) {
    if (breach.solver.recipe().unchecked != 0) break;  // These are many, and seldom the cause.
    const std::optional<RecipeSolver::Result> found = breach.solver.find(puzzle, moves);
    if (!found) continue;
    const RecipeSolver::Result& result = *found;
    const Cube walked = cube_of(route_taken(breach.solver, result));
    Puzzle kept;
    for (const Cell cell : cells_that_are(true, puzzle)) {
      const std::vector<Plate> turns =
          breach.solver.recipe().turns_of(Plate{1} << cell.index() % plate_cells);
      for (int layer = 0; layer < side; ++layer) {
        const bool is_walked = (turns[result.attempt.turns[layer]] & walked.plates[layer]) != 0;
        if (result.attempt.order[layer] == cell.layer && is_walked) kept.set_open(cell, true);
      }
    }
    routes.push_back(kept);
    if (routes.size() == 3) break;
  }
  return routes;
}

}  // namespace mazecheck
