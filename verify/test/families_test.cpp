#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "props/test/solver_calls.hpp"
#include "verify/corpus/exposure.hpp"
#include "verify/families/families.hpp"
#include "verify/families/needles.hpp"
#include "verify/mutants/recipe.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

using Puzzles = std::vector<Puzzle>;

Puzzles sample(std::string_view family, int count = 200) {
  Puzzles puzzles(count);
  for (int index = 0; index < count; ++index) {
    puzzles[index] = generate(named(families(), family, "family"), 5, index).puzzle;
  }
  return puzzles;
}

std::int64_t percent(const Puzzles& puzzles, const std::function<bool(const Puzzle&)>& has_shape) {
  return 100 * std::ranges::count_if(puzzles, has_shape) / std::ssize(puzzles);
}

std::int64_t percent_catching(const Puzzles& puzzles, std::string_view mutant) {
  return percent(puzzles, [&](const Puzzle& puzzle) {
    return mutant_named(mutant).answer(puzzle) != solve(puzzle).answer;
  });
}

bool has_plate(const Puzzle& puzzle, Plate plate) {
  return std::ranges::count(puzzle.plates, plate) > 0;
}

// A new family or corpus puzzle moves none of these. The families that draw from corpus/ are left
// out. If one family was changed on purpose, put its new hash here.
TEST(Cases, DependOnTheSeedAndTheIndexAlone) {
  const std::map<std::string_view, std::uint32_t> hashes{
      {"winding", 4263319528},    {"near-miss", 717721575},  {"needle", 2762365899},
      {"decoy", 4003542213},      {"twins", 877196150},      {"loops", 153256428},
      {"neighbours", 1578817106}, {"orbits", 2334156949},    {"palindromes", 2975623827},
      {"forks", 2457147629},      {"crossings", 3900647546}, {"lookalikes", 2491955849},
      {"alike", 2917647318},      {"moves", 2491857117},     {"detours", 3412618602},
      {"rivals", 1855310813},     {"broken", 392124260},     {"roomy", 2114707705},
      {"uniform", 1596057967},    {"uneven", 2299273474}};
  for (const auto& [family, expected] : hashes) {
    std::uint64_t hash = 0;
    for (const Puzzle& puzzle : sample(family, 4)) hash = Random(hash ^ hash_of(puzzle)).next();
    EXPECT_EQ(static_cast<std::uint32_t>(hash), expected) << family;
  }
}

TEST(Families, CallTheSolverOnlyIfTheySaySo) {
  for (const Family& family : families()) {
    solver_calls = 0;
    for (int index = 0; index < 5; ++index) (void)generate(family, 1, index);
    EXPECT_EQ(solver_calls > 0, family.uses_solver) << family.name;
  }
}

TEST(Cases, CheapFamiliesTakeTurnsFirstAndThenAllDo) {
  std::set<std::string_view> seen;
  for (int index = 0; index < 3 * std::ssize(families()); ++index) {
    EXPECT_TRUE(index >= 24 || family_in_turn(index).cheap);
    seen.insert(family_in_turn(index).name);
  }
  EXPECT_EQ(seen.size(), families().size());
}

TEST(HeavyFamily, WindingRoutesMoveEveryWayInEveryLayerRowAndColumn) {
  std::map<std::tuple<Cell, int, int>, int> uses;
  for (const Puzzle& puzzle : sample("winding")) {
    const Route route = solve(puzzle).route;
    for (std::size_t step = 1; step < route.size(); ++step) {
      const Cell from = route[step - 1];
      for (int axis = 0; axis < 3; ++axis) {
        ++uses[{route[step] - from, axis, std::array{from.layer, from.row, from.column}[axis]}];
      }
    }
  }
  EXPECT_EQ(uses.size(), 6U * (15 - 1));  // No move leaves the cube.
  for (const auto& [place, count] : uses) EXPECT_GE(count, 15);
}

TEST(HeavyFamily, NeedlesFallAnywhereButMostOftenAtTheEnds) {
  std::map<Order, int> orders;
  int at_the_very_ends = 0;
  for (const Puzzle& puzzle : sample("needle", 600)) {
    const std::vector<Stacking> best = best_stackings(puzzle, 3);
    ASSERT_EQ(best.size(), 2U);
    for (const Stacking& stacking : best) {
      Order order{};
      std::ranges::transform(stacking, order.begin(), &Placement::plate);
      ++orders[order];
      at_the_very_ends +=
          stacking == as_given || stacking == Stacking{{{4, 3}, {3, 3}, {2, 3}, {1, 3}, {0, 3}}}
              ? 1
              : 0;
    }
  }
  EXPECT_GE(orders.size(), 110U);
  EXPECT_GE((orders[given_order]), 300);
  EXPECT_GE(at_the_very_ends, 60);
}

TEST(HeavyFamily, DecoysAreTwoMovesWorseAsGiven) {
  EXPECT_GE(percent(sample("decoy"),
                    [](const Puzzle& puzzle) {
                      return cube_distance(puzzle) == solve(puzzle).answer + 2;
                    }),
            85);
}

TEST(HeavyFamily, RivalsHaveAnotherStackingThatIsTwoMovesWorse) {
  EXPECT_GE(percent(sample("rivals"),
                    [](const Puzzle& puzzle) {
                      const int answer = solve(puzzle).answer;
                      return answer > shortest_possible && has_stacking_of(puzzle, answer + 2);
                    }),
            85);
}

TEST(HeavyFamily, NearMissesCatchEachBentRule) {
  const Puzzles puzzles = sample("near-miss");
  for (const char* mutant : {"entrance-unchecked", "also-flips", "reuses-plates", "diagonal-steps",
                             "flat-index", "negative-index", "any-top-corner"}) {
    EXPECT_GE(percent_catching(puzzles, mutant), 10) << mutant;
  }
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return solve(puzzle).answer != no_route; }),
            20);
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return solve(puzzle).answer == no_route; }),
            50);
}

TEST(HeavyFamily, TwinsMatterToTheAnswer) {
  const Puzzles puzzles = sample("twins", 400);
  for (const char* mutant : {"equal-plates-turn-together", "mirror-twins-are-equal",
                             "half-symmetric-unturned", "mirror-symmetric-two-turns"}) {
    EXPECT_GE(percent_catching(puzzles, mutant), 2) << mutant;
  }
  EXPECT_GE(percent(puzzles,
                    [](const Puzzle& puzzle) {
                      return std::ranges::any_of(
                          puzzle.plates, [](Plate plate) { return turned(plate, 1) == plate; });
                    }),
            10);
}

TEST(HeavyFamily, LoopsMisleadADepthFirstSearch) {
  EXPECT_GE(percent_catching(sample("loops"), "stack-for-queue"), 8);
  EXPECT_GE(percent_catching(sample("loops"), "stack-four-diagonals"), 5);
}

TEST(HeavyFamily, OrbitsPalindromesAndForksLeaveAProgramNoSecondChance) {
  const auto percent_exposing = [](const Puzzles& puzzles, std::string_view prefix,
                                   std::string_view suffix) {
    return percent(puzzles, [&](const Puzzle& puzzle) {
      const Candidate candidate(puzzle);
      return std::ranges::any_of(mutant_product(), [&](const Mutant& mutant) {
        return mutant.name.starts_with(prefix) && mutant.name.ends_with(suffix) &&
               candidate.exposes(mutant);
      });
    });
  };
  EXPECT_GE(percent_exposing(sample("orbits", 40), "never-at", "@four-diagonals"), 20);
  EXPECT_GE(percent_exposing(sample("forks", 60), "a-star", "@one-diagonal"), 10);
  EXPECT_GE(percent(sample("palindromes", 40),
                    [](const Puzzle& puzzle) {
                      const Cube cube = best_cube(puzzle, solve(puzzle));
                      return cube == under_symmetry(cube, 7);
                    }),
            50);
}

TEST(HeavyFamily, NeighboursExposeLeftoverState) {
  EXPECT_GE(percent_catching(sample("neighbours"), "marks-kept-after-success"), 5);
}

TEST(HeavyFamily, LongAnswersReachTheRecord) {
  const Puzzles puzzles = sample("long");
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return solve(puzzle).answer >= 40; }), 65);
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return solve(puzzle).answer >= 60; }), 2);
}

TEST(HeavyFamily, UniformPuzzlesSpanAllDensitiesButFavourTheDoubtful) {
  const Puzzles puzzles = sample("uniform", 1000);
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return puzzle.open_cells() < 13; }), 2);
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return puzzle.open_cells() > 112; }), 2);
  EXPECT_GE(percent(puzzles,
                    [](const Puzzle& puzzle) { return std::abs(puzzle.open_cells() - 37) < 15; }),
            60);
}

TEST(HeavyFamily, UnevenPuzzlesHaveFullAndEmptyPlates) {
  const Puzzles puzzles = sample("uneven");
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return has_plate(puzzle, 0); }), 20);
  EXPECT_GE(percent(puzzles, [](const Puzzle& puzzle) { return has_plate(puzzle, full_plate); }),
            20);
}

TEST(HeavyFamily, DensePuzzlesHaveEveryKindOfAnswer) {
  const Puzzles puzzles = sample("dense", 1000);
  EXPECT_GE(percent(puzzles,
                    [](const Puzzle& puzzle) {
                      return puzzle.open_cells() > 80 && solve(puzzle).answer == no_route;
                    }),
            25);
  EXPECT_GE(percent(puzzles,
                    [](const Puzzle& puzzle) {
                      return puzzle.open_cells() > 80 && solve(puzzle).answer == 12;
                    }),
            10);
  EXPECT_GE(percent(puzzles,
                    [](const Puzzle& puzzle) {
                      return puzzle.open_cells() > 50 && solve(puzzle).answer > 12;
                    }),
            20);
}

}  // namespace
}  // namespace mazecheck
