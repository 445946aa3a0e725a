#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "verify/explain/explain.hpp"

namespace mazecheck {
namespace {

/// What was seen, and then where to look.
std::string sentence_for(const Cause& cause) {
  using enum Cause::Kind;
  const std::string& detail = cause.detail;
  const std::string missed =
      fmt::format("missed {} of {} puzzles with a lone route{}", cause.wrong_on.size(),
                  cause.wrong_on.size() + cause.right_on.size(),
                  detail.empty() ? "" : fmt::format(", and in each of those it must {}", detail));
  switch (cause.kind) {
    case unknown:
      if (cause.broken_properties.empty()) return "";
      return fmt::format("Its answer changes when the same plates come another way, against {}.",
                         fmt::join(cause.broken_properties, " and "));
    case ignores_input:
      return fmt::format(
          "It does the same on four very different puzzles. Does it read a file instead of "
          "standard input{}?",
          detail);
    case misprints_no_route:
      return fmt::format(
          "It prints {} instead of -1, here and on two other puzzles without a route.", detail);
    case miscounts_by_a_constant:
      return fmt::format("It counts {}, here and on two other routes.", detail);
    case breaks_a_rule:
      return fmt::format(
          "It {}. That gives exactly its answer, and foretold its errors here and on two or more "
          "puzzles made to test it.",
          detail);
    case finds_nothing:
      return "It missed every route tried, straight ones too, even with all cells open: look at "
             "how it reads the plates, and at its directions, its bounds and its exit.";
    case misreads:
      if (!detail.empty()) return fmt::format("Its answers are right if you {}.", detail);
      return "It crosses an open cube, but misses straight routes in plates that are already "
             "stacked: look at how it reads the plates, and builds the cube from them.";
    case lacks_a_move:
      return fmt::format(
          "Even with the plates already stacked, it misses some routes. It {}: look for a move or "
          "a cell that its search lacks.",
          missed);
    case caps_length: {
      const int least = std::ranges::min(cause.wrong_on);
      return fmt::format(
          "It missed every route tried of {} moves or more, and found all shorter ones: that looks "
          "like a cap on length, such as {}.",
          least,
          least == shortest_possible + 2
              ? "a search that gives up at 12 moves, or only moves toward the exit"
              : "a limit on depth, too small an infinity or too short a queue");
    }
    case tests_wrong_corner:
      return "It finds a route only if a corner that the route does not use is open too: it tests "
             "one corner but starts or ends at another, as when axes are swapped.";
    case misses_an_order:
      return fmt::format(
          "It {}, but none that came in the best order: its loop over orders misses some, or one "
          "order spoils the next.",
          missed);
    case misses_a_turn:
      return fmt::format(
          "It {}. It is right where turning changes nothing: it misses a turn, or turns a plate "
          "wrongly.",
          missed);
    case misses_a_stacking:
      return fmt::format(
          "It {}, depending on both their order and their turns: its loops miss a stacking, or "
          "another stacking spoils it.",
          missed);
    case spoils_later_searches:
      return "It finds a route in the first stacking that it searches, and misses it in later "
             "ones: look for state left by an earlier stacking, such as its visited marks.";
    case erases_minimum:
      return "It is right when every stacking has a route, and loses the route when some have "
             "none: look at what a stacking without a route does to its minimum.";
    case skips_a_duplicate:
      return fmt::format(
          "It is wrong while {}, and right once an unused cell changes that: look at what it skips "
          "as a duplicate.",
          detail);
    case miscounts:
      return fmt::format(
          "It answers {}, which is the length of no route there: look at how it counts moves, and "
          "at what one search leaves for the next.",
          detail);
    case finds_a_longer_way:
      return "It is right when only the best route is open. Here the same cube has longer ways "
             "too: its search of one cube is not sure to find the shortest.";
    case keeps_a_longer_route:
      return fmt::format(
          "It is right when only the best route is open. Here another stacking has a route of {} "
          "moves, which it answers instead: look at when it stops or prunes, how it keeps the "
          "minimum, and what a successful search leaves behind.",
          detail);
    case depends_on_sequence:
      return "It finds lone routes, yet here its answer changes when the plates come in another "
             "order or turned: look at what one search leaves for the next, such as its queue, and "
             "at each entry of its turns.";
    case loses_route_among_cells:
      return "It is right when only the best route is open, and loses that route when more cells "
             "are: look at what it prunes, at dead ends, and at the size of its queue.";
  }
  return "";
}

}  // namespace

std::string to_text(const Cause& cause) {
  std::string text = sentence_for(cause);
  if (cause.like_mutant.empty()) return text;
  return fmt::format("{}{}It answers as if it {}.", text, text.empty() ? "" : " ",
                     cause.like_mutant);
}

}  // namespace mazecheck
