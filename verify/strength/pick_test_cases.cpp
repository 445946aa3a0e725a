#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "props/generators/generate.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/strength/test_data.hpp"

namespace mazecheck::judge {
namespace {

constexpr int failures_wanted = 2;
constexpr int drawn_per_family = 30;
constexpr std::uint64_t seed = 1;

class Picker {
 public:
  Picker() {
    for (const Mutant& mutant : mutants()) {
      if (mutant.is_wrong) owed_[&mutant] = failures_wanted;
    }
    for (const CorpusEntry& entry : corpus()) {
      pool_.push_back({entry.name, entry.puzzle, entry.answer, entry.why});
    }
    for (int index = 0; index < drawn_per_family; ++index) {
      for (const Family& family : families()) {
        const Puzzle puzzle = generate(family, seed, index);
        pool_.push_back({"family-" + std::string(family.name), puzzle, solve(puzzle).answer,
                         fmt::format("From the {} family: {}.", family.name, family.description)});
      }
    }
  }

  std::vector<TestCase> run() && {
    // The corpus has its most revealing puzzles first, so the first with each answer is taken.
    std::set<int> answers;
    for (const TestCase& entry : std::span(pool_).first(corpus().size())) {
      if (answers.insert(entry.answer).second || entry.name.starts_with("dense")) take(entry);
    }
    for (const TestCase& drawn : std::span(pool_).subspan(corpus().size(), families().size())) {
      take(drawn);
    }
    for (const Mutant& mutant : mutants()) {
      for (auto next = pool_.begin(); owed_.contains(&mutant); ++next) {
        if (next == pool_.end()) {
          throw std::logic_error(fmt::format("too few puzzles catch {}", mutant.name));
        }
        if (mutant.answer(next->puzzle) != next->answer) take(*next);
      }
    }
    if (picked_.size() > max_test_cases) throw std::logic_error("too many test cases are needed");
    // What room is left goes to the corpus, for the mistakes that are not among the mutants.
    for (const TestCase& entry : pool_) {
      if (picked_.size() < max_test_cases) take(entry);
    }
    return std::move(picked_);
  }

 private:
  void take(TestCase test) {
    if (std::ranges::count(picked_, test.puzzle, &TestCase::puzzle) > 0) return;
    test.answer = confirmed_solution(test.puzzle).answer;
    test.name = fmt::format("{:02}-{}", picked_.size() + 1, test.name);
    for (auto& [mutant, failures] : owed_) {
      failures -= mutant->answer(test.puzzle) != test.answer ? 1 : 0;
    }
    std::erase_if(owed_, [](const auto& entry) { return entry.second == 0; });
    picked_.push_back(std::move(test));
  }

  std::vector<TestCase> pool_;
  std::vector<TestCase> picked_;
  std::map<const Mutant*, int> owed_;
};

}  // namespace

std::vector<TestCase> pick_test_cases() { return Picker().run(); }

}  // namespace mazecheck::judge
