#include "props/puzzles/corpus.hpp"

#include <gtest/gtest.h>

#include <set>

#include "props/puzzles/oracle.hpp"
#include "props/puzzles/stackings.hpp"

namespace mazecheck {
namespace {

TEST(Corpus, HasEveryAnswerUpToTheRecordUnderDistinctNames) {
  std::set<int> answers;
  std::set<std::string> names;
  for (const CorpusEntry& entry : corpus()) {
    answers.insert(entry.answer);
    EXPECT_TRUE(names.insert(entry.name).second) << entry.name;
  }
  EXPECT_TRUE(answers.contains(no_route));
  EXPECT_GE(*answers.rbegin(), 60);
  for (int answer = 12; answer < *answers.rbegin(); answer += 2) {
    EXPECT_TRUE(answers.contains(answer)) << answer;
  }
}

// That verify passes on them shows that the reference agrees with these answers too.
TEST(Corpus, HasTheSolversAnswers) {
  for (const CorpusEntry& entry : corpus()) {
    const Solution solution = solve(entry.puzzle);
    EXPECT_EQ(solution.answer, entry.answer) << entry.name;
    EXPECT_EQ(route_problem(entry.puzzle, solution), std::nullopt) << entry.name;
  }
}

TEST(Corpus, RequiresSparsePuzzlesAndThenEveryKindOfAnswerAtEveryDensity) {
  for (const CorpusEntry& entry : corpus().first(first_puzzles)) {
    EXPECT_LE(entry.puzzle.open_cells(), cube_cells / 2) << entry.name;
  }
  std::set<PuzzleKind> kinds;
  for (const CorpusEntry& entry : required_puzzles()) kinds.insert(puzzle_kind(entry));
  EXPECT_EQ(kinds.size(), 4 * 3 + 1U);  // An open cube has just one answer.
}

TEST(HeavyHaystacks, HaveOneBestStackingAndTakeMuchWork) {
  for (const Cube& cube : haystacks()) {
    EXPECT_EQ(reference_distance(cube), solve(cube).answer);
    EXPECT_EQ(stackings_with(cube, reference_distance(cube), 3).size(), 2U);
    EXPECT_GT(solve(cube).work, 100'000);
  }
}

TEST(HeavyHaystacks, InTheCorpusNeedEachPlateInTheMiddleInEachTurn) {
  std::set<std::pair<int, int>> needed;
  for (const CorpusEntry& entry : corpus()) {
    if (!entry.name.starts_with("haystack-")) continue;
    for (const Stacking& best : stackings_with(entry.puzzle, entry.answer, 3)) {
      needed.emplace(best[2].plate, best[2].turns);
    }
  }
  EXPECT_EQ(needed.size(), std::size_t{side} * turn_count);
}

TEST(ExtremeCubes, LieInABestStacking) {
  for (const Cube& cube : extreme_cubes()) EXPECT_EQ(reference_distance(cube), solve(cube).answer);
}

}  // namespace
}  // namespace mazecheck
