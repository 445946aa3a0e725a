#include "props/generators/generate.hpp"

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include "props/generators/simplify.hpp"

namespace mazecheck {
namespace {

/// A pass is only worked out once the earlier ones have found nothing.
rc::Seq<Puzzle> simpler_puzzles(const Puzzle& puzzle) {
  return rc::seq::mapcat(rc::seq::range(0, simplify_passes()), [puzzle](int pass) {
    return rc::seq::fromContainer(simplified(puzzle, pass));
  });
}

}  // namespace

rc::Gen<Puzzle> generator(const Family& family) {
  // RapidCheck's size is ignored: a puzzle has but one, and scaled draws would skew the families.
  return [draw = family.draw](rc::Random random, int /*size*/) {
    Dice dice(random.next());
    return rc::shrinkable::shrinkRecur(draw(dice), &simpler_puzzles);
  };
}

Puzzle generate(const Family& family, std::uint64_t seed, std::int64_t index) {
  const rc::Random random({seed, static_cast<std::uint64_t>(index), 0, 0});
  return generator(family)(random).value();
}

Puzzle shrink(const Puzzle& puzzle, const std::function<bool(const Puzzle&)>& still_fails,
              const std::function<bool()>& out_of_budget) {
  const auto within_budget = [&](const Puzzle& larger) {
    return rc::seq::takeWhile(simpler_puzzles(larger),
                              [&](const Puzzle&) { return !out_of_budget(); });
  };
  return rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(puzzle, within_budget),
                                      still_fails)
      .first;
}

}  // namespace mazecheck
