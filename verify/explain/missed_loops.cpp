#include "verify/explain/missed_loops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "verify/families/needles.hpp"

namespace mazecheck {
namespace {

// Most experiments cannot tell a stacking that is never tried from one that is spoilt.
constexpr std::string_view or_state = " Or else state left by an earlier stacking hides it.";

Stacking in_given_order(Stacking stacking) {
  for (int layer = 0; layer < side; ++layer) stacking[layer].plate = layer;
  return stacking;
}

Stacking unturned(Stacking stacking) {
  for (Placement& placement : stacking) placement.turns = 0;
  return stacking;
}

/// Presents the layers in falling order as text, after which std::next_permutation has no other.
Stacking sorted_last(const Cube& cube) {
  const auto text_of = [&](int layer) {
    return std::pair(to_digits({{cube.plates[layer]}}), layer);
  };
  Order layers = given_order;
  std::ranges::sort(layers, std::greater(), text_of);
  Stacking stacking;
  for (int plate = 0; plate < side; ++plate) stacking[layers[plate]].plate = plate;
  return stacking;
}

std::string blame_turns(Experiments& experiments) {
  // With the entrance blocked in its other turns, no search comes before the one that matters.
  for (int turns = 1; turns < turn_count; ++turns) {
    Stacking stacking = as_given;
    stacking.front().turns = turns;
    if (experiments.is_right(unstacked(lone_route(), stacking)) != false) continue;
    return fmt::format(
        "It is right given the best turns, and wrong when just the first plate needs {}° "
        "clockwise: it misses a turn, or turns a plate wrongly.",
        90 * turns);
  }
  return fmt::format(
      "It is right given the best turns, and not given the best order: it misses a turn, or turns "
      "a plate wrongly.{}",
      or_state);
}

}  // namespace

Explanation explain_loops(Experiments& experiments, const Cube& cube, const Stacking& best) {
  const auto finds = [&](const Stacking& stacking) {
    return stacking == best ? std::optional(false)
                            : experiments.is_right(unstacked(cube, stacking));
  };
  std::optional<bool> order_helps = finds(in_given_order(best));
  std::optional<bool> turns_help = finds(unturned(best));
  // Either may have helped by luck, so each is tried with other stackings too.
  Random random(1);
  for (int tries = 0; tries < 3 && order_helps == true && turns_help == true; ++tries) {
    const Stacking other = random_stacking(random);
    order_helps = finds(in_given_order(other));
    turns_help = finds(tries == 0 ? sorted_last(cube) : unturned(other));
  }
  if (!order_helps || !turns_help) {
    return {fmt::format(
        "It is right when handed the plates already stacked, so its loops miss a stacking.{}",
        or_state)};
  }
  if (*order_helps == *turns_help) {
    return {fmt::format("{}{}",
                        *order_helps ? "It is right given the best order, or the best turns: its "
                                       "loops miss this combination of the two."
                                     : "It is right given the best order and turns, and not given "
                                       "just one: its loops over both miss a stacking.",
                        or_state),
            {},
            {"rotation-invariance", "permutation-equivalence"}};
  }
  if (*turns_help) return {blame_turns(experiments), {}, {"rotation-invariance"}};
  return {
      "It is right given the best order, and not given the best turns: its loop over orders "
      "misses a stacking, or one order spoils the next.",
      {},
      {"permutation-equivalence"}};
}

Cube lone_route() {
  for (Random random(1);;) {
    const Cube cube = cube_of(straight_snake(random));
    const auto is_another = [&](int moves) { return has_stacking_of(cube, moves); };
    if (std::has_single_bit(cube.plates[0] & corner_cells) && is_needle(cube) &&
        std::ranges::none_of(std::array{14, 16, 18}, is_another)) {
      return cube;
    }
  }
}

}  // namespace mazecheck
