#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/explain/explain.hpp"

namespace mazecheck {
namespace {

using enum Cause::Kind;

/// Each says what was seen, and then where to look.
constexpr auto sentences = std::to_array<std::pair<Cause::Kind, std::string_view>>({
    {ignores_input,
     "It does the same on four very different puzzles. Does it read a file instead of standard "
     "input{detail}?"},
    {gives_one_answer,
     "It answers {detail} on four very different puzzles: check that its search gets the plates, "
     "and that it prints what the search found."},
    {misprints_no_route,
     "It prints {detail} instead of -1, here and on two other puzzles without a route."},
    {miscounts_by_a_constant, "It counts {detail}, here and on two other routes."},
    {breaks_a_rule,
     "It {detail}. That explains its wrong answers here and on two or more puzzles made to test "
     "it."},
    {finds_nothing,
     "It missed every route tried, straight ones too, even with all cells open: look at how it "
     "reads the plates, and at its directions, bounds, visited marks and exit."},
    {misreads,
     "{missed}{detail}: look at how it reads the plates, turns them, and builds the cube from "
     "them."},
    {lacks_a_move,
     "Even with the plates already stacked, it misses some routes. {missed}{detail}: look for a "
     "move or a cell that its search lacks."},
    {caps_length,
     "{missed}. Where no other cell was open, it missed just those of {shortest} moves or more: "
     "that looks like a cap on length{detail}."},
    {tests_wrong_corner,
     "{missed}, and finds them once other corners are open too: it tests one corner but starts or "
     "ends at another, as when axes are swapped."},
    {misses_an_order,
     "{missed}, but none that came in the best order: its loop over orders misses some, or one "
     "order spoils the next."},
    {misses_a_turn,
     "{missed}{detail}. It is right where turning changes nothing: it misses a turn, or turns a "
     "plate wrongly."},
    {misses_a_stacking,
     "{missed}, depending on the stacking that they need: it misses a turn or an order, turns a "
     "plate wrongly, or state left by an earlier stacking hides the route."},
    {spoils_later_searches,
     "It finds a route in the first stacking that it searches, and misses it in later ones: look "
     "for state left by an earlier stacking, such as its visited marks."},
    {erases_minimum,
     "It is right when every stacking has a route, and loses the route when some have none: look "
     "at what a stacking without a route does to its minimum."},
    {skips_a_duplicate,
     "It is wrong while {detail}, and right once an unused cell changes that: look at what it "
     "skips as a duplicate."},
    {miscounts,
     "It answers {detail}, which is the length of no route there: look at how it counts moves, and "
     "at what one search leaves for the next."},
    {finds_a_longer_way,
     "It is right when only the best route is open. Here the same cube has longer ways too: its "
     "search of one cube is not sure to find the shortest."},
    {keeps_a_longer_route,
     "It is right when only the best route is open. Here another stacking has a route of {detail} "
     "moves, which it answers instead: look at when it stops or prunes, how it keeps the minimum, "
     "and what a successful search leaves behind."},
    {depends_on_order_or_turns,
     "It finds lone routes, yet here its answer changes when the plates come in another order or "
     "turned: look at what one search leaves for the next, such as its queue, and at each entry of "
     "its turns."},
    {loses_route_among_cells,
     "It is right when only the best route is open, and loses that route when more cells are: look "
     "at what it prunes, at dead ends, and at the size of its queue."},
    {breaks_a_property,
     "Its answer changes when the same plates come another way, which breaks {properties}."},
});

}  // namespace

std::string to_text(const Cause& cause) {
  std::vector<std::string> parts;
  for (const auto& [kind, sentence] : sentences) {
    if (kind != cause.kind) continue;
    const std::string missed =
        fmt::format("It missed {} of {} routes", cause.wrong_runs, cause.runs);
    parts.push_back(fmt::format(
        fmt::runtime(sentence), fmt::arg("detail", cause.detail), fmt::arg("missed", missed),
        fmt::arg("shortest", cause.shortest_missed),
        fmt::arg("properties", fmt::format("{}", fmt::join(cause.broken_properties, " and ")))));
  }
  if (!cause.like_mutant.empty()) {
    parts.push_back(fmt::format("It answers as if it {}.", cause.like_mutant));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace mazecheck
