#include <gtest/gtest.h>

#include <set>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"
#include "props/puzzles/stackings.hpp"
#include "solver/search/pieces.hpp"

namespace mazecheck {
namespace {

Puzzle corpus_puzzle(std::string_view name) {
  return named(named_puzzles(), name, "puzzle").puzzle;
}

TEST(Oracle, FindsABestRouteWithoutTheSolver) {
  const Puzzle puzzle = corpus_puzzle("answer-18");
  const Solution solution = plain_solution(puzzle);
  EXPECT_EQ(solution.answer, 18);
  EXPECT_EQ(route_problem(puzzle, solution), std::nullopt);
}

TEST(HeavyOracle, ThePlainSearchAgreesWithTheCorpus) {
  for (const CorpusEntry& entry : corpus()) {
    const Solution solution = plain_solution(entry.puzzle);
    EXPECT_EQ(solution.answer, entry.answer) << entry.name;
    EXPECT_EQ(route_problem(entry.puzzle, solution), std::nullopt) << entry.name;
  }
}

TEST(Edits, TurnACubesRouteToEveryCorner) {
  const Puzzle puzzle = corpus_puzzle("answer-18");
  for (int number = 0; number < 8; ++number) {
    const Cell corner = under_symmetry(entrance_cell, number);
    EXPECT_EQ(reference_distance(turned_to(corner, best_cube(puzzle, solve(puzzle))), corner), 18);
  }
}

TEST(Edits, MirroringOnePlateCanChangeTheAnswer) {
  Puzzle puzzle = corpus_puzzle("needle-1");
  const int before = reference_answer(puzzle);
  EXPECT_EQ(reference_answer(mirrored(puzzle)), before);
  puzzle.plates[2] = mirrored(puzzle.plates[2]);
  EXPECT_NE(reference_answer(puzzle), before);
}

TEST(Edits, TheCubeHas48DifferentSymmetries) {
  std::set<Cell> images;
  for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    images.insert(under_symmetry(Cell{0, 1, 5}, symmetry));
  }
  EXPECT_EQ(images.size(), 48U);
}

TEST(Oracle, ARouteMustMatchItsAnswer) {
  const Puzzle puzzle = corpus_puzzle("answer-18");
  Solution solution = solve(puzzle);
  EXPECT_EQ(route_problem(puzzle, solution), std::nullopt);
  solution.answer = 16;
  EXPECT_EQ(route_problem(puzzle, solution), "the route has 18 moves, but the answer is 16");
  solution.answer = no_route;
  EXPECT_EQ(route_problem(puzzle, solution), "there is a route although the answer is -1");
}

TEST(HeavyEdits, AllPlatesTurnAsTheReferenceTurnsThem) {
  for (Plate first = 0; first <= full_plate; first += side) {
    Puzzle puzzle;
    Puzzle next;
    for (int plate = 0; plate < side; ++plate) {
      puzzle.plates[plate] = (first + plate) & full_plate;
      next.plates[plate] = turned(puzzle.plates[plate], 1);
    }
    reference::Plates expected = to_reference(puzzle);
    for (reference::Plate& plate : expected) plate = reference::turn(plate);
    ASSERT_TRUE(to_reference(next) == expected) << first;

    // Turn t + 1 of a plate is turn t of the plate turned once, so all four turns are right.
    const search::Pieces pieces(puzzle);
    const search::Pieces next_pieces(next);
    for (int piece = 0; piece < search::piece_count; ++piece) {
      const std::uint32_t cells = piece % turn_count == 0
                                      ? search::split(puzzle.plates[piece / turn_count])
                                      : next_pieces.cells[piece - 1];
      ASSERT_TRUE(pieces.cells[piece] == cells) << first;
    }
  }
}

}  // namespace
}  // namespace mazecheck
