#include "verify/explain/twin_mutant.hpp"

#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "verify/families/families.hpp"

namespace mazecheck {
namespace {

constexpr int enough_matches = 24;
constexpr int max_probes = 300;

}  // namespace

const Mutant* twin_mutant(Experiments& experiments, const Fault& fault) {
  std::vector<const Mutant*> alike;
  for (const Mutant& mutant : mutants()) {
    if (mutant.is_wrong) alike.push_back(&mutant);
  }
  const auto keep_those_answering = [&](const Puzzle& puzzle, int answer) {
    std::erase_if(alike, [&](const Mutant* mutant) {
      return experiments.is_out_of_time() || mutant->answer(puzzle) != answer;
    });
  };
  keep_those_answering(fault.puzzle, fault.outcome.answer);

  experiments.allow_more(max_probes);
  for (int probe = 0, matches = 0; probe < max_probes && !alike.empty(); ++probe) {
    // Corpus puzzles and generated ones take turns.
    const Puzzle puzzle = probe % 2 == 0 && probe / 2 < std::ssize(named_puzzles())
                              ? named_puzzles()[probe / 2].puzzle
                              : generate(family_in_turn(probe / 2), 0, probe).puzzle;
    // Once the match is established, only a puzzle that tells the rest apart is worth a run.
    const auto differ = [&](const Mutant* a, const Mutant* b) {
      return a->answer(puzzle) != b->answer(puzzle);
    };
    if (matches >= enough_matches && std::ranges::adjacent_find(alike, differ) == alike.end()) {
      continue;
    }
    const std::optional<int> answer = experiments.answer(puzzle);
    if (!answer) return nullptr;
    keep_those_answering(puzzle, *answer);
    if (++matches >= enough_matches && alike.size() == 1) return alike.front();
  }
  return nullptr;
}

}  // namespace mazecheck
