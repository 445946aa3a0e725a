#include "props/generators/shrink.hpp"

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

rc::Gen<Puzzle> shrinking(const rc::Gen<Puzzle>& puzzles) {
  return [puzzles](const rc::Random& random, int size) {
    return rc::shrinkable::shrinkRecur(puzzles(random, size).value(), &simpler_puzzles);
  };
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
