// What <mazecheck/props/rapidcheck.hpp> declares. That header also needs GoogleTest, which a user
// of this library need not have, so it is not included here.
#include <rapidcheck/detail/Configuration.h>
#include <rapidcheck/gen/Numeric.h>

#include "props/checks/crashes.hpp"
#include "props/generators/shrink.hpp"
#include "props/puzzles/named.hpp"
#include "verify/families/families.hpp"

namespace mazecheck {
namespace {

template <typename Value, typename Draw>
rc::Gen<Value> shrinking(Draw draw, rc::Seq<Value> (*simpler)(const Value&)) {
  return [=](rc::Random source, int /*size*/) {
    Random random(source.next());
    return rc::shrinkable::shrinkRecur(draw(random), simpler);
  };
}

}  // namespace

rc::Gen<Puzzle> puzzles(std::string_view name) {
  const Family& family = name.empty() ? planted_mix() : named(families(), name, "family");
  const auto draw = [&family](Random& random) { return generate(family, random.next(), 0).puzzle; };
  return rc::gen::map(shrinking(draw, simpler_puzzles), [](Puzzle puzzle) {
    note_for_a_crash(rc::detail::configuration().testParams.seed, puzzle);
    return puzzle;
  });
}

namespace detail {

rc::Gen<Turns> any_turns() { return shrinking(random_turns, simpler_turns); }

rc::Gen<Order> any_order() { return shrinking(random_order, simpler_orders); }

rc::Gen<Cell> any_cell() {
  return rc::gen::map(rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, cube_cells)), Cell::at);
}

}  // namespace detail
}  // namespace mazecheck
