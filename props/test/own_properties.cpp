// A user's own properties, for test_own_properties.py. Most of them fail unless MENDED is set.
#include <unistd.h>

#include <algorithm>
#include <mazecheck/props/rapidcheck.hpp>
#include <mazecheck/solver/solve.hpp>

#include "props/test/height.hpp"

namespace {

using namespace mazecheck;

bool is_mended() { return std::getenv("MENDED") != nullptr; }

struct Forgetful {
  int number;
};

}  // namespace

template <>
struct mazecheck::Argument<Forgetful> {
  static rc::Gen<Forgetful> draw() { return rc::gen::just(Forgetful{1}); }
  static rc::Seq<Forgetful> shrink(const Forgetful& /*value*/) { return {}; }
  static void write(const Forgetful& /*value*/, SavedValues& /*saved*/) {}
  static Forgetful read(SavedValues& /*saved*/) { return {0}; }
};

namespace {

static_assert(IsArgument<Height> && !IsArgument<double>);

MAZECHECK_PROPERTY(Own, TwoCellsAndAHeight, (Cell low, Cell high, Height height)) {
  const bool discards = std::getenv("DISCARD") != nullptr;
  RC_PRE(!discards || height.layers != 3);
  RC_CLASSIFY(low.layer == high.layer, "in one layer");
  RC_LOG() << "the gap is " << high.layer - low.layer;
  RC_ASSERT(is_mended() || high.layer - low.layer < 2 || height.layers < 3);
}

MAZECHECK_PROPERTY(Own, TwoPuzzles, (const Puzzle& first, const Puzzle& second), .cases = 50) {
  RC_ASSERT(is_mended() || first.open_cells() < 1 || second.open_cells() < 2);
}

MAZECHECK_PROPERTY(Own, AnExpectation, (Turns turns), .cases = 50) {
  EXPECT_TRUE(is_mended() || turns[4] == 0);
  RC_SUCCEED("which must not hide the line above");
}

MAZECHECK_PROPERTY(Own, AnExit, (Puzzle puzzle), .cases = 200) {
  if (!is_mended() && solve(puzzle).answer == 16) _exit(0);
}

MAZECHECK_PROPERTY(Own, AnOverflow, (Puzzle puzzle), .cases = 200) {
  const int most = is_mended() ? 0 : std::numeric_limits<int>::max() - 14;
  RC_ASSERT(most + solve(puzzle).answer != -2);
}

MAZECHECK_PROPERTY(Own, PlainValues,
                   (std::uint64_t large, std::int8_t small, bool flag, InRange<3, 9> ranged,
                    const std::vector<bool>& flags, const std::array<Height, 2>& heights),
                   .cases = 2'000) {
  RC_ASSERT(ranged >= 3);
  RC_ASSERT(ranged < 9);
  RC_ASSERT(is_mended() || large < 1ULL << 40 || small > -5 || !flag || ranged < 7 ||
            std::ranges::count(flags, true) < 2 || heights[1].layers < 4);
}

MAZECHECK_PROPERTY(Own, SmallValues, (std::uint32_t number), .cases = 200) {
  RC_CLASSIFY(number == 0, "zero");
  RC_CLASSIFY(number > 1'000'000, "large");
}

MAZECHECK_PROPERTY(Own, TwoAssertions, (Puzzle puzzle), .cases = 500) {
  RC_ASSERT(is_mended() || puzzle.open_cells() > 0);
  RC_ASSERT(is_mended() || puzzle.open_cells() < 70);
}

MAZECHECK_PROPERTY(Own, TwoExpectations, (Puzzle puzzle), .cases = 500) {
  EXPECT_TRUE(is_mended() || puzzle.open_cells() > 0);
  EXPECT_TRUE(is_mended() || puzzle.open_cells() < 70);
}

MAZECHECK_PROPERTY(Own, ASkip, (Puzzle /*puzzle*/)) { GTEST_SKIP() << "not on this machine"; }

MAZECHECK_PROPERTY(Refused, ADrawInTheBody, ()) { RC_ASSERT(*rc::gen::inRange(0, 5) < 5); }

MAZECHECK_PROPERTY(Refused, EveryCaseDiscarded, (Cell cell), .cases = 5) { RC_PRE(cell.row > 9); }

MAZECHECK_PROPERTY(Refused, AValueThatIsNotSaved, (Forgetful value)) {
  RC_ASSERT(value.number == 0);
}

}  // namespace
