#include "props/puzzles/corpus.hpp"

#include <gtest/gtest.h>

#include <set>

#include "props/puzzles/oracle.hpp"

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

TEST(Corpus, HasACoreOfSparsePuzzlesAndThenDenseOnes) {
  for (std::size_t index = 0; index < core_puzzles + core_dense_puzzles; ++index) {
    EXPECT_EQ(corpus()[index].puzzle.open_cells() > cube_cells / 2, index >= core_puzzles) << index;
  }
}

TEST(ExtremeCubes, LieInABestStacking) {
  for (const Cube& cube : extreme_cubes()) EXPECT_EQ(reference_distance(cube), solve(cube).answer);
}

}  // namespace
}  // namespace mazecheck
