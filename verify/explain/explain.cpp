// The order of the experiments, and those that change one thing about the failing puzzle.
#include "verify/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "props/puzzles/corpus.hpp"
#include "verify/explain/experiments.hpp"
#include "verify/families/needles.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/run/outside_program.hpp"

namespace mazecheck {
namespace {

using enum Cause::Kind;

struct WrongAnswer {
  Puzzle puzzle;
  int actual;
  Solution best;

  /// Any answer to a puzzle without a route is too good, however large.
  [[nodiscard]] bool is_too_good() const {
    return best.answer == no_route || (is_a_count(actual) && actual < best.answer);
  }
};

/// Whether the reply suggests that it reads a file instead of standard input.
bool may_use_files(const Reply& reply) {
  if (run_behind(reply).has_read_input) return false;
  // These are how C, Python, Java and Node say that a file is missing.
  const bool misses_a_file = std::ranges::any_of(
      std::array{"No such file", "no such file", "NoSuchFile"},
      [&](const char* words) { return run_behind(reply).errors.find(words) != std::string::npos; });
  return reply.answer || (reply.verdict == Verdict::bad_output && reply.actual.empty()) ||
         (reply.verdict == Verdict::crash && misses_a_file);
}

/// Even a badly wrong solver tells an open cube from a blocked one, or one route from another.
bool does_the_same_on_any_puzzle(Experiments& experiments, const Reply& first) {
  Random random(1);
  std::array puzzles{cube_of(best_snake(random, 12, 12)), Puzzle{},
                     cube_of(best_snake(random, 20, 20)), cube_of(all_cells)};
  if (first.answer == shortest_possible) std::swap(puzzles[0], puzzles[1]);
  return std::ranges::all_of(puzzles, [&](const Puzzle& puzzle) {
    const Reply reply = experiments.run(puzzle);
    // Debug output on standard error may vary where the answer does not.
    return reply.verdict == first.verdict && reply.actual == first.actual &&
           (first.verdict == Verdict::pass || run_behind(reply).errors == run_behind(first).errors);
  });
}

/// It may have the right route, and only print the wrong number for it.
Cause find_misprint(Experiments& experiments, const WrongAnswer& wrong) {
  const bool has_route = wrong.best.answer != no_route;
  const std::int64_t error = std::int64_t{wrong.actual} - wrong.best.answer;
  if (has_route ? std::abs(error) > 2 : is_a_count(wrong.actual)) return {};
  Random random(2);
  std::array cubes{cube_of(best_snake(random, 12, 12)), cube_of(best_snake(random, 16, 16))};
  std::array<int, 2> excess{};
  for (std::size_t n = 0; n < cubes.size(); ++n) {
    const std::optional<int> answer = experiments.answer(cubes[n]);
    if (!answer || !is_a_count(*answer)) return {};
    excess[n] = *answer - cube_distance(cubes[n]);
    if (excess[n] != excess[0] || (has_route && excess[n] != error)) return {};
  }
  if (excess[0] == error) {
    return {miscounts_by_a_constant,
            fmt::format("{} too {}", std::abs(excess[0]), excess[0] > 0 ? "many" : "few")};
  }
  for (Cube& cube : cubes) {
    cube.plates[2] = 0;
    if (experiments.answer(cube) != wrong.actual) return {};
  }
  return {misprints_no_route, std::to_string(wrong.actual)};
}

/// Such as "plates 2 and 4 are alike", if that holds of `puzzle` but not of `changed`.
std::string likeness_lost(const Puzzle& puzzle, const Puzzle& changed) {
  const auto are_alike = [](const Puzzle& of, int first, int second) {
    for (int way = first == second ? 1 : 0; way < 2 * turn_count; ++way) {
      if (laid(of.plates[first], way) != of.plates[second]) continue;
      // Plates of one cell are equal or symmetric by chance in nearly every small puzzle.
      return !std::has_single_bit(of.plates[first]) || (first != second && way >= turn_count);
    }
    return false;
  };
  for (int first = 0; first < side; ++first) {
    for (int second = side - 1; second >= first; --second) {
      if (!are_alike(puzzle, first, second) || are_alike(changed, first, second)) continue;
      return first == second ? fmt::format("plate {} is symmetric", first + 1)
                             : fmt::format("plates {} and {} are alike", first + 1, second + 1);
    }
  }
  return "";
}

/// Opens one unused cell, so that two equal plates differ or one loses its symmetry. If two such
/// cells each make the answer right, the suspect skips a plate or a turn as a duplicate.
Cause find_duplicate(Experiments& experiments, const WrongAnswer& wrong) {
  // A new route that is just as short could put the suspect right, whatever its mistake is.
  const std::vector<Stacking> best = best_stackings(wrong.puzzle, 64);
  // In this order, pairs of plates come before symmetric ones.
  std::map<std::string, std::vector<Puzzle>, std::greater<>> undone;
  const CellSet lone_cells = ~(set_of(wrong.puzzle) | beside(set_of(wrong.puzzle)));
  for (const Cell cell : cells_that_are(true, cube_of(lone_cells))) {
    const Puzzle changed = with_cell(wrong.puzzle, cell, true);
    const std::string likeness = likeness_lost(wrong.puzzle, changed);
    if (!likeness.empty() && solve(changed).answer == wrong.best.answer &&
        best_stackings(changed, 64) == best) {
      undone[likeness].push_back(changed);
    }
  }
  for (int tried = 0; const auto& [likeness, changed] : undone) {
    // Small puzzles have likenesses by chance, on which a slow suspect cannot spend many runs.
    if (++tried > 1 + experiments.runs_left() / 20) break;
    if (changed.size() >= 2 && experiments.answer(changed.front()) == wrong.best.answer &&
        experiments.answer(changed.back()) == wrong.best.answer) {
      return {skips_a_duplicate, likeness};
    }
  }
  return {};
}

/// Tries routes with no other cell open: the one in the failing puzzle, and then a few more. Such a
/// miss is the easiest to trace. Gives nothing if the suspect finds them all.
std::optional<Cause> try_lone_routes(Experiments& experiments, const WrongAnswer& wrong) {
  std::vector<Solution> routes;
  if (wrong.best.answer != no_route) routes.push_back(wrong.best);
  const int count = std::clamp(experiments.runs_left() / 5, 1, 16);
  for (Random random(3); std::ssize(routes) <= count;) {
    const Route route = best_snake(random, 12, 16);
    if (!is_needle(cube_of(route))) continue;
    routes.push_back({moves_of(route), random_stacking(random), route});
  }
  std::optional<Cause> found;
  for (const Solution& lone : routes) {
    const Puzzle puzzle = route_only(lone);
    const std::optional<int> answer =
        puzzle == wrong.puzzle ? wrong.actual : experiments.answer(puzzle);
    if (answer == lone.answer) continue;
    if (answer && !is_a_count(*answer)) return explain_miss(experiments, lone, wrong.is_too_good());
    // A longer route would need more open cells than there are.
    if (answer > lone.answer) return Cause{miscounts, std::to_string(*answer)};
    found = Cause{};
  }
  return found;
}

/// Hands over the same plates in one way after another, each time changing just their order, their
/// turns or which face is up. Names the properties that break.
std::set<std::string_view> properties_broken(Experiments& experiments, const WrongAnswer& wrong) {
  std::set<std::string_view> broken;
  Puzzle puzzle = wrong.puzzle;
  std::optional<int> before = wrong.actual;
  const auto change_to = [&](const Puzzle& next, std::string_view property) {
    const std::optional<int> answer = next == puzzle ? before : experiments.answer(next);
    // If both answers are 12 or less, a program that stops at 12 may just have stopped sooner.
    if (answer && before && answer != before &&
        std::max(rank_of(*answer), rank_of(*before)) > shortest_possible) {
      broken.insert(property);
    }
    std::tie(puzzle, before) = std::tie(next, answer);
  };
  Random random(4);
  const bool has_route = wrong.best.answer != no_route;
  for (const Stacking& stacking : {has_route ? wrong.best.stacking : as_given,
                                   random_stacking(random), random_stacking(random)}) {
    change_to(reordered(puzzle, order_of(stacking)), "permutation-equivalence");
    change_to(turned(puzzle, turns_of(stacking)), "rotation-invariance");
  }
  change_to(mirrored(puzzle), "mirror-invariance");
  return broken;
}

/// The suspect finds a route that is alone, so other open cells mislead it. If reordering or
/// turning the plates changes its answer, one cube affects another. Otherwise it is wrong about one
/// cube.
Cause blame_other_cells(const WrongAnswer& wrong, bool changes_with_arrangement) {
  const int actual = wrong.actual;
  const Cube cube = best_cube(wrong.puzzle, wrong.best);
  const bool has_other_way = std::ranges::any_of(wrong.best.route, [&](Cell cell) {
    return cube_distance(with_cell(cube, cell, false)) != no_route;
  });
  const bool is_possible = actual == no_route || (actual >= shortest_possible && actual % 2 == 0);
  const std::string answer = std::to_string(actual);

  if (wrong.is_too_good() || !is_possible) {
    if (changes_with_arrangement) return {depends_on_order_or_turns};
    return !is_possible && wrong.best.answer != no_route ? Cause{miscounts, answer} : Cause{};
  }
  if (has_stacking_of(wrong.puzzle, actual) && (changes_with_arrangement || !has_other_way)) {
    return {keeps_a_longer_route, answer};
  }
  if (actual != no_route && has_other_way) return {finds_a_longer_way};
  if (changes_with_arrangement) return {depends_on_order_or_turns};
  if (actual != no_route) return {miscounts, answer};
  return {loses_route_among_cells};
}

/// The description of the one named mutant that gives the suspect's answers: on the failing puzzle,
/// on the same plates scrambled, and on the named puzzles, which expose every such mutant.
std::string matching_mutant(Experiments& experiments, const WrongAnswer& wrong) {
  Random random(5);
  std::vector<Puzzle> puzzles(6);
  std::ranges::generate(puzzles, [&] { return scrambled(wrong.puzzle, random); });
  for (const CorpusEntry& entry : named_puzzles()) {
    if (entry.puzzle.open_cells() <= cube_cells / 2) puzzles.push_back(entry.puzzle);
  }
  // The rest of the corpus is only needed to tell mutants apart.
  const std::size_t needed = puzzles.size();
  for (const CorpusEntry& entry : corpus()) puzzles.push_back(entry.puzzle);

  if (experiments.runs_left() < static_cast<int>(needed)) return "";
  std::vector<const Mutant*> alike;
  for (const Mutant& mutant : mutants()) {
    if (experiments.is_out_of_time()) return "";
    if (mutant.is_wrong && mutant.answer(wrong.puzzle) == wrong.actual) alike.push_back(&mutant);
  }
  for (std::size_t n = 0; n < puzzles.size() && !alike.empty(); ++n) {
    if (n >= needed && alike.size() == 1) return alike[0]->description;
    const std::optional<int> answer = experiments.answer(puzzles[n]);
    if (!answer) break;
    std::erase_if(alike,
                  [&](const Mutant* mutant) { return mutant->answer(puzzles[n]) != answer; });
  }
  return "";
}

/// The experiments start from this route. A straight one can be walked either way, and the cause
/// must not depend on which of the two the solver happens to find.
Solution best_solution(const Puzzle& puzzle) {
  Solution best = solve(puzzle);
  if (best.answer != shortest_possible || best.stacking.front() > best.stacking.back()) return best;
  std::ranges::reverse(best.stacking);
  for (Placement& placement : best.stacking) placement.turns ^= 2;
  std::ranges::reverse(best.route);
  for (Cell& cell : best.route) cell = under_symmetry(cell, all_axes_reversed);
  return best;
}

}  // namespace

Cause explain(const Callee& suspect, const WrongCall& failure, const ExplainOptions& options) {
  const Puzzle& puzzle = failure.call.puzzle;
  const Reply& reply = failure.reply;
  Experiments experiments(suspect, options, reply.seconds);
  const bool may_ignore_input = !suspect.is_in_this_process() && may_use_files(reply);
  // A program that always answers -1 misses every route, about which more can be said.
  const bool may_be_constant = reply.answer && reply.answer != no_route;
  if ((may_ignore_input || may_be_constant) && does_the_same_on_any_puzzle(experiments, reply)) {
    if (!may_ignore_input) return {gives_one_answer, reply.actual};
    return {ignores_input, reply.verdict == Verdict::bad_output ? ", or write to one" : ""};
  }
  if (!reply.answer || experiments.runs_left() == 0) return {};

  const WrongAnswer wrong{puzzle, *reply.answer, best_solution(puzzle)};
  Cause cause = find_misprint(experiments, wrong);
  // Taking one plate for another can pass for a flip or a lost turn, so it is ruled out early.
  if (cause.kind == unknown) cause = find_duplicate(experiments, wrong);
  if (cause.kind == unknown && wrong.is_too_good()) {
    cause = find_broken_rule(experiments, puzzle, wrong.actual);
  }
  if (cause.kind != unknown && cause.kind != skips_a_duplicate) return cause;

  const std::optional<Cause> found =
      cause.kind == unknown ? try_lone_routes(experiments, wrong) : cause;
  const std::set<std::string_view> broken = properties_broken(experiments, wrong);
  const bool changes_with_arrangement = broken.size() > broken.count("mirror-invariance");
  cause = found ? *found : blame_other_cells(wrong, changes_with_arrangement);
  if (cause.kind == unknown && !broken.empty()) cause.kind = breaks_a_property;
  cause.broken_properties = broken;
  cause.like_mutant = matching_mutant(experiments, wrong);
  return cause;
}

}  // namespace mazecheck
