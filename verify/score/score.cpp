#include "verify/score/score.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"
#include "props/puzzles/edits.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {
namespace {

using Counts = std::vector<std::int64_t>;

std::optional<std::int64_t> median(Counts counts) {
  if (counts.empty()) return std::nullopt;
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

Report verify_mutant(const Mutant& mutant, int seed, bool use_corpus,
                     const Cancelled& interrupted) {
  RunOptions options{{.seed = static_cast<std::uint64_t>(seed), .cases = score_cases}};
  // A score must not depend on the machine's speed.
  options.shrink_seconds = std::numeric_limits<double>::infinity();
  options.use_corpus = use_corpus;
  options.shrink_runs = use_corpus ? options.shrink_runs : 0;
  options.explain_seconds = 0;
  options.out.clear();
  options.interrupted = interrupted;
  Report report = run_verification(callee_for(suspect_from(mutant)), options);
  if (report.verdict != Verdict::pass && report.verdict != Verdict::wrong_answer &&
      !interrupted()) {
    throw HarnessError(to_text(report));
  }
  return report;
}

std::optional<std::int64_t> uniform_cases_to_catch(const Mutant& mutant, int seed,
                                                   int percent_open) {
  Random random(Random(seed).next());
  for (std::int64_t cases = 1; cases <= score_cases; ++cases) {
    const Puzzle puzzle = random_puzzle(random, percent_open);
    if (mutant.answer(puzzle) != solve(puzzle).answer) return cases;
  }
  return std::nullopt;
}

}  // namespace

Score score(const Mutant& mutant, int seeds, const Cancelled& interrupted) {
  Score result{&mutant};
  Counts shrunk_cells;
  for (std::size_t way = 0; way < (mutant.is_wrong ? strategy_names.size() : 1); ++way) {
    Counts cases;
    for (int seed = 1; seed <= seeds && !interrupted(); ++seed) {
      if (way < 2) {
        const Report report = verify_mutant(mutant, seed, way == 0, interrupted);
        if (!report.counterexample) continue;
        cases.push_back(report.cases);
        if (way == 0) shrunk_cells.push_back(report.counterexample->puzzle.open_cells());
      } else if (const auto count = uniform_cases_to_catch(mutant, seed, way == 2 ? 50 : 30)) {
        cases.push_back(*count);
      }
    }
    Catches& record =
        result.catches.emplace_back(Catches{static_cast<int>(cases.size()), median(cases)});
    if (!cases.empty()) record.worst_cases = std::ranges::max(cases);
  }
  result.median_shrunk_cells = median(shrunk_cells);
  return result;
}

Scores score_all(int seeds, int jobs, const Cancelled& interrupted,
                 const std::function<void(std::int64_t)>& on_progress) {
  Scores scores{seeds};
  std::mutex mutex;
  in_parallel(mutants().size(), jobs, [&](std::size_t index) {
    Score row = score(mutants()[index], seeds, interrupted);
    if (interrupted()) return;
    const std::scoped_lock lock(mutex);
    scores.rows.push_back(std::move(row));
    on_progress(std::ssize(scores.rows));
  });
  std::ranges::sort(scores.rows, {}, &Score::mutant);
  return scores;
}

bool Scores::passed() const {
  return rows.size() == mutants().size() && std::ranges::all_of(rows, [&](const Score& row) {
           return row.catches.front().caught == (row.mutant->is_wrong ? seeds : 0);
         });
}

}  // namespace mazecheck
