// What <mazecheck/props/rapidcheck.hpp> declares. That header also needs GoogleTest, which a user
// of this library need not have, so it is not included here.
#include <rapidcheck/detail/Configuration.h>
#include <rapidcheck/gen/Numeric.h>

#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/checks/crash_note.hpp"
#include "props/generators/planted.hpp"
#include "props/generators/shrink.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/families.hpp"

namespace mazecheck {
namespace {

/// Shrinks toward leaving one more plate as it is.
template <typename Edit>
rc::Gen<Edit> shrinking_to(Edit none, Edit (*draw)(Random&), void (*undo)(Edit&, int plate)) {
  const auto simpler = [none, undo](const Edit& edit) {
    std::vector<Edit> edits;
    for (int plate = 0; plate < side; ++plate) {
      if (edit[plate] != none[plate]) undo(edits.emplace_back(edit), plate);
    }
    return rc::seq::fromContainer(std::move(edits));
  };
  return [=](rc::Random source, int /*size*/) {
    Random random(source.next());
    return rc::shrinkable::shrinkRecur(draw(random), simpler);
  };
}

}  // namespace

rc::Gen<Puzzle> puzzles(std::string_view name) {
  const Family& family = name.empty() ? planted_mix() : named(families(), name, "family");
  const rc::Gen<Puzzle> drawn =
      family.uses_solver ? family.cubes : planted::scrambled(family.cubes);
  return rc::gen::map(shrinking(drawn), [](Puzzle puzzle) {
    note_seed_for_a_crash(rc::detail::configuration().testParams.seed);
    note_for_a_crash(puzzle);
    return puzzle;
  });
}

namespace detail {

std::string side_by_side(const Puzzle& puzzle) {
  std::string text = "\n";
  for (int row = 0; row < side; ++row) {
    for (int plate = 0; plate < side; ++plate) {
      text += "  ";
      for (int column = 0; column < side; ++column) {
        text += puzzle.is_open({plate, row, column}) ? " ." : " #";
      }
    }
    text += '\n';
  }
  return text + "   five plates, # is blocked; for mazecheck solve:\n   " + to_digits(puzzle) +
         '\n';
}

rc::Gen<Turns> any_turns() {
  return shrinking_to<Turns>({}, random_turns, [](Turns& turns, int plate) { turns[plate] = 0; });
}

rc::Gen<Order> any_order() {
  return shrinking_to<Order>(given_order, random_order, [](Order& order, int plate) {
    std::swap(order[plate], *std::ranges::find(order, plate));
  });
}

rc::Gen<Cell> any_cell() {
  return rc::gen::map(rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, cube_cells)), Cell::at);
}

}  // namespace detail
}  // namespace mazecheck
