// Nothing vouches for the reference, so each answer here follows from the argument beside it.
#include <gtest/gtest.h>

#include <mazecheck/reference/reference.hpp>

namespace mazecheck::reference {
namespace {

using Route = std::vector<Cell>;

constexpr Stacking as_given{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}};

/// Follows moves named by their initials: up, down, north, south, east and west.
Route walk(std::string_view moves, Cell cell = {0, 0, 0}) {
  Route route{cell};
  for (const char move : moves) {
    const std::size_t kind = std::string_view("udsnew").find(move);
    cell.at(kind / 2) += kind % 2 == 0 ? 1 : -1;
    route.push_back(cell);
  }
  return route;
}

Plates opened(const Route& route) {
  Plates plates{};
  for (const auto [layer, row, column] : route) plates[layer][row][column] = true;
  return plates;
}

TEST(Reference, TurnsClockwise) {
  // The north edge becomes the east edge.
  EXPECT_EQ(turn(opened(walk("eee"))[0]), opened(walk("sss", {0, 0, 4}))[0]);
}

TEST(Reference, FollowsALonePathInAllSixDirections) {
  // No two cells of this path touch, except those that follow each other.
  const std::string moves = "eeeesswwuunnuuwwssddssuueeee";
  EXPECT_EQ(distance(opened(walk(moves)), {0, 0, 0}), std::ssize(moves));
  EXPECT_EQ(distance(opened(walk(moves)), {4, 4, 4}), std::ssize(moves));
}

TEST(Reference, TakesTheShorterOfTwoWays) {
  Route cells = walk("sseesswwuuuueeee");
  for (const Cell cell : walk("eeeessssuuuu")) cells.push_back(cell);
  EXPECT_EQ(distance(opened(cells), {0, 0, 0}), 12);
}

TEST(Reference, NeedsEveryCellOfALonePathAndItsEndsToo) {
  const Route route = walk("eeeessssuuuu");
  for (const auto [layer, row, column] : route) {
    Plates cube = opened(route);
    cube[layer][row][column] = false;  // At a bend, a diagonal step would bridge the gap.
    EXPECT_EQ(distance(cube, {0, 0, 0}), -1);
  }
}

TEST(Reference, DoesNotWrapRoundAnEdge) {
  // Each cell is one step from the last only if the cube is taken for a torus.
  EXPECT_EQ(distance(opened({{0, 0, 0}, {0, 0, 4}, {0, 4, 4}, {4, 4, 4}}), {0, 0, 0}), -1);
}

TEST(Reference, UndoesAnyOrderAndTurnsFromAnyEntrance) {
  // These layers hold a route of 12 moves, and none can be shorter.
  const Plates cube = opened(walk("eusueusueess"));
  const Plates plates{turn(cube[3]), cube[0], turn(turn(cube[4])), turn(turn(turn(cube[2]))),
                      turn(cube[1])};
  EXPECT_EQ(distance(plates, {0, 0, 0}), -1);
  EXPECT_EQ(answer(plates), 12);
  for (const Cell& corner : corners) EXPECT_EQ(answer_from(plates, corner), 12);
}

TEST(Reference, MustCrossEveryPlate) {
  Plates plates = opened(walk("eeeessssuuuu"));
  plates[2] = {};
  EXPECT_EQ(answer(plates), -1);
}

TEST(Reference, NeverFlipsAPlate) {
  // Only two plates have an open corner, so they are the ends, and the three single cells must line
  // up. A cell that follows a corner clockwise does so in every turn, so it never meets its mirror
  // image.
  Plates plates = opened(walk("euuuueeessss"));
  plates[4][0][4] = false;
  plates[4][1][3] = plates[4][1][4] = true;
  ASSERT_EQ(answer(plates), 12);
  plates[2] = opened({{0, 1, 0}})[0];
  EXPECT_EQ(answer(plates), -1);
}

TEST(Reference, KeepsTheShortestOverAllStackings) {
  // Four plates are open at one corner only, so all the walking is done on the fifth, which is a
  // zigzag. Its two ends are 16 moves apart, and its other two corners 8.
  Plates plates = opened(walk("eeeesswwwwsseeeeuuuu"));
  EXPECT_EQ(distance(plates, {0, 0, 0}), 4 + 16);
  EXPECT_EQ(answer(plates), 4 + 8);
  // With those other corners cut off, the ends are the only corners left, and 12 moves apart.
  plates = opened(walk("eeesswwsseeeuuuu"));
  EXPECT_EQ(answer(plates), 4 + 12);
}

TEST(RouteChecker, AcceptsALegalRouteOnAnyDiagonal) {
  EXPECT_EQ(route_fault(opened(walk("eeeessssuuuu")), as_given, walk("eeeessssuuuu")),
            std::nullopt);
  const Stacking turned_once{{{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}}};
  EXPECT_EQ(route_fault(opened(walk("eeeessssuuuu")), turned_once, walk("sssswwwwuuuu", {0, 0, 4})),
            std::nullopt);
}

TEST(RouteChecker, NamesEachFault) {
  const Route route = walk("eeeessssuuuu");
  const Plates plates = opened(route);
  const auto with_top = [&](Placement top) {
    Stacking stacking = as_given;
    stacking[4] = top;
    return route_fault(plates, stacking, route);
  };
  EXPECT_EQ(with_top({3, 0}), "the stacking uses a plate twice");
  EXPECT_EQ(with_top({5, 0}), "the stacking names a plate that does not exist");
  EXPECT_EQ(with_top({4, 4}), "the stacking has a turn that is not 0 to 3");
  EXPECT_EQ(with_top({4, -1}), "the stacking has a turn that is not 0 to 3");
  EXPECT_EQ(with_top({4, 1}), "step 12 is on a blocked cell");
  EXPECT_EQ(route_fault(plates, as_given, {}), "the route is empty");
  EXPECT_EQ(route_fault(plates, as_given, walk("n")), "step 1 is outside the cube");
  EXPECT_EQ(route_fault(plates, as_given, {{0, 0, 3}, {0, 1, 4}}),
            "step 1 shares no face with the step before");
  EXPECT_EQ(route_fault(plates, as_given, walk("eeeessssuuu")),
            "the route does not join opposite corners");
}

}  // namespace
}  // namespace mazecheck::reference
