#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "props/puzzles/oracle.hpp"
#include "props/puzzles/snakes.hpp"
#include "verify/mutants/mistakes.hpp"
#include "verify/test/helpers.hpp"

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

TEST(HeavyCorpus, IsConfirmedByTheReference) {
  for (const CorpusEntry& entry : corpus()) {
    EXPECT_EQ(reference_answer(entry.puzzle), entry.answer) << entry.name;
  }
}

TEST(HeavyCorpus, CatchesOneDirectionMissingInOneLayerRowOrColumn) {
  for (const int diagonals : {1, 4}) {
    for (const Cell direction : directions) {
      for (int place = 0; place < 3 * side; ++place) {
        const auto axis = std::array{&Cell::layer, &Cell::row, &Cell::column}[place / side];
        const int target = place % side + direction.*axis;
        if (target < 0 || target == side) continue;  // There is no such move to miss.
        Recipe recipe;
        if (diagonals == 4) try_four_diagonals(recipe);
        forbid_moves(recipe, [&](Cell from, Cell step) {
          return step == direction && from.*axis == place % side;
        });
        const auto is_caught = [answer = cook(recipe)](const CorpusEntry& entry) {
          return entry.name.starts_with("directions") && answer(entry.puzzle) != entry.answer;
        };
        EXPECT_TRUE(std::ranges::any_of(corpus(), is_caught))
            << diagonals << ' ' << direction.index() << ' ' << place;
      }
    }
  }
}

}  // namespace
}  // namespace mazecheck
