#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/strength/test_data.hpp"

namespace mazecheck::judge {

// The corpus is in the order of what each puzzle adds, so at every step its first fit is taken.
std::vector<TestCase> pick_test_cases() {
  std::vector<const CorpusEntry*> picked;
  const auto take = [&](const CorpusEntry& entry) {
    if (std::ranges::count(picked, &entry) == 0) picked.push_back(&entry);
  };
  std::set<int> answers;
  for (std::size_t index = 0; const CorpusEntry& entry : corpus()) {
    const bool is_required = index++ < required_puzzles().size();
    const bool needs_much_work =
        entry.name.starts_with("haystack-") || entry.name == "dense-slowest";
    if (answers.insert(entry.answer).second || is_required || needs_much_work) {
      take(entry);
    }
  }
  for (const Mutant& mutant : mutants()) {
    if (!mutant.is_wrong) continue;
    std::set<const CorpusEntry*> failed;
    const auto try_entry = [&](const CorpusEntry& entry) {
      if (failed.size() < 2 && mutant.answer(entry.puzzle) != entry.answer) failed.insert(&entry);
    };
    for (const CorpusEntry* entry : picked) try_entry(*entry);
    std::ranges::for_each(corpus(), try_entry);
    if (failed.size() < 2) throw std::logic_error("too few puzzles catch " + mutant.name);
    for (const CorpusEntry* entry : failed) take(*entry);
  }
  if (picked.size() > max_test_cases) throw std::logic_error("too many test cases are needed");
  for (const CorpusEntry& entry : corpus()) {
    if (picked.size() < max_test_cases) take(entry);
  }

  std::vector<TestCase> cases;
  cases.reserve(picked.size());
  for (const CorpusEntry* entry : picked) {
    cases.push_back({fmt::format("{:02}-{}", cases.size() + 1, entry->name), entry->puzzle,
                     confirmed_solution(entry->puzzle).answer, entry->why});
  }
  return cases;
}

}  // namespace mazecheck::judge
