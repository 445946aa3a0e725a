// The solver's own generators: that it has no say in them, and how often they give each rare shape.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "props/checks/cases.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/planting.hpp"
#include "props/puzzles/snakes.hpp"
#include "props/puzzles/stackings.hpp"
#include "props/test/solver_calls.hpp"

namespace mazecheck {
namespace {

/// The cubes of a family whose planted route is in fact the best, and is not straight.
std::vector<Cube> best_winding_cubes(const Family& family, int count) {
  std::vector<Cube> cubes;
  for (int index = 0; index < count; ++index) {
    const auto [puzzle, stacking] = generate(family, 5, index);
    const Cube cube = stacked(puzzle, stacking);
    if (cube_distance(cube) > shortest_possible && cube_distance(cube) == solve(cube).answer) {
      cubes.push_back(cube);
    }
  }
  return cubes;
}

std::vector<Cube> best_winding_cubes(std::string_view family, int count) {
  return best_winding_cubes(named(planted_families(), family, "family"), count);
}

TEST(Generators, NeverCallTheSolver) {
  solver_calls = 0;
  for (int index = 0; index < 300; ++index) {
    for (const Family& family : planted_families()) (void)generate(family, 1, index);
    (void)draw_case(*properties()[index % properties().size()], rc::Random(index));
  }
  EXPECT_EQ(solver_calls, 0);
  (void)solve(Puzzle{});
  EXPECT_EQ(solver_calls, 1);
}

TEST(Shrinker, NeverCallsTheSolver) {
  solver_calls = 0;
  int candidates = 0;
  for (int index = 0; index < 3; ++index) {
    auto simpler = Argument<Planted>::shrink(generate(sparse_mix(), 1, index));
    while (simpler.next()) ++candidates;
  }
  EXPECT_GT(candidates, 50);
  EXPECT_EQ(solver_calls, 0);
}

TEST(Planting, SeesAStraightWayJustWhereTheAnswerIsTwelve) {
  for (int index = 0; index < 1000; ++index) {
    const Puzzle puzzle = generate(planted_mix(), 1, index).puzzle;
    ASSERT_EQ(has_straight_way(puzzle), solve(puzzle).answer == shortest_possible) << index;
  }
}

TEST(Planting, KeepsARouteThroughEveryEdit) {
  Random random(1);
  for (int count = 0; count < 100; ++count) {
    for (const Edit edit : {with_alike_plates, with_lone_cells, with_noise, with_new_stretch}) {
      ASSERT_NE(cube_distance(edit(winding_route(random), random)), no_route);
    }
  }
}

TEST(HeavyPlanted, RoutesHaveEveryLength) {
  std::map<int, int> lengths;
  for (const Cube& cube : best_winding_cubes(planted_mix(), 20'000)) ++lengths[cube_distance(cube)];
  for (int moves = 14; moves <= 60; moves += 2) EXPECT_GE(lengths[moves], 20) << moves;
}

TEST(HeavyPlanted, RoutesMakeEveryMoveThatAShortestRouteCan) {
  std::set<std::pair<Cell, Cell>> made;
  for (const Cube& cube : best_winding_cubes("moves", 40'000)) {
    const Route route = shortest_route(cube);
    for (int step = 0; step < moves_of(route); ++step) made.emplace(route[step], route[step + 1]);
  }
  for (int index = 0; index < cube_cells; ++index) {
    for (const Cell direction : directions) {
      const Cell from = Cell::at(index);
      const Cell to = from + direction;
      // The entrance's neighbours are only entered from it, and the exit's only left for it.
      const bool is_possible = is_inside(to) &&
                               (from == entrance_cell || moves_between(to, entrance_cell) > 1) &&
                               (to == exit_cell || moves_between(from, exit_cell) > 1);
      EXPECT_EQ(made.contains({from, to}), is_possible) << index << ' ' << name_of(direction);
    }
  }
}

TEST(HeavyPlanted, PlatesAreEqualInEveryCombinationOfLayers) {
  std::set<std::array<int, side>> combinations;
  for (const Cube& cube : best_winding_cubes(planted_mix(), 40'000)) {
    std::array<int, side> first_equal{};
    for (int layer = 0; layer < side; ++layer) {
      const auto is_copy = [&](int turns) {
        return turned(cube.plates[first_equal[layer]], turns) == cube.plates[layer];
      };
      while (std::ranges::none_of(std::array{0, 1, 2, 3}, is_copy)) ++first_equal[layer];
    }
    combinations.insert(first_equal);
  }
  // Five things can be grouped in 52 ways. With all five plates equal, few puzzles wind.
  EXPECT_GE(combinations.size(), 51U);
}

TEST(HeavyPlanted, RoomyPuzzlesFillManyBatches) {
  const auto is_costly = [](const Cube& cube) { return solve(cube).work > 5000; };
  EXPECT_GE(std::ranges::count_if(best_winding_cubes("roomy", 1000), is_costly), 80);
}

TEST(HeavyPlanted, DetoursStayLongInTheLowestTwoLayers) {
  const auto stays_long = [](const Cube& cube) {
    const Route route = shortest_route(cube);
    return std::ranges::find(route, 2, &Cell::layer) - route.begin() > 18;
  };
  EXPECT_GE(std::ranges::count_if(best_winding_cubes("detours", 5000), stays_long), 10);
}

}  // namespace
}  // namespace mazecheck
