// Why a suspect is wrong, found by running it on other puzzles. A false lead is worse than none, so
// a cause is named only once it has predicted those runs.
#pragma once

#include <mazecheck/props/report.hpp>
#include <set>

#include "props/checks/check.hpp"

namespace mazecheck {

struct Cause {
  /// `to_text` has the sentence for each.
  enum class Kind : std::uint8_t {
    unknown,
    // It makes the same error on every puzzle.
    ignores_input,
    gives_one_answer,
    misprints_no_route,
    miscounts_by_a_constant,
    // It finds a way that is no route.
    breaks_a_rule,
    // It misses a route, even if no other cell is open.
    finds_nothing,
    misreads,
    lacks_a_move,
    caps_length,
    tests_wrong_corner,
    misses_an_order,
    misses_a_turn,
    misses_a_stacking,
    spoils_later_searches,
    erases_minimum,
    // It finds a route that is alone, but fails when other cells are open.
    skips_a_duplicate,
    miscounts,
    finds_a_longer_way,
    keeps_a_longer_route,
    depends_on_order_or_turns,
    loses_route_among_cells,
    // Only this much is known.
    breaks_a_property,
  };

  Kind kind = Kind::unknown;
  /// Narrows the kind down, as a part of its sentence. It may be empty.
  std::string detail{};
  /// How often the suspect was run to test this cause, and how it fared.
  int runs = 0;
  int wrong_runs = 0;
  /// The moves of the shortest route that it missed with no other cell open.
  int shortest_missed = cube_cells;
  /// The description of the one mutant that gives the suspect's answers, if there is one.
  std::string like_mutant{};
  /// The way that the suspect takes, if it breaks a rule.
  std::optional<Illustration> illustration{};
  /// The names of the properties that the experiments saw broken.
  std::set<std::string_view> broken_properties{};
};

struct ExplainOptions {
  /// Of the suspect's own time. With 0, no cause is looked for.
  double seconds = 20;
  Cancelled interrupted = never_cancelled;
};

/// It takes the built-in solver's word for the right answers.
Cause explain(const Callee& suspect, const WrongCall& failure, const ExplainOptions& options);

/// Empty if nothing was found.
std::string to_text(const Cause& cause);

/// The puzzle cut down to the routes, legal or not, that could have led to this wrong answer. The
/// suspect is not asked.
std::vector<Puzzle> routes_behind(const Puzzle& puzzle, int wrong_answer);

/// One sentence, for a puzzle whose answer is `no_route`.
std::string why_no_route(const Puzzle& puzzle);

}  // namespace mazecheck
