#include "verify/run/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "props/generators/generate.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "verify/base/stopwatch.hpp"
#include "verify/mutants/mutants.hpp"

namespace mazecheck {
namespace {

// A mutant is named only if it alone matches the answers so far, and on this many further puzzles.
constexpr int enough_probes = 24;
constexpr int max_probes = 300;
constexpr int max_recalled = 60;

/// A steady crash or a steady banner has many other causes.
bool may_use_files(const Outcome& outcome) {
  const auto mentions = [&](const char* words) {
    return outcome.errors.find(words) != std::string::npos;
  };
  return outcome.verdict == Verdict::wrong_answer ||
         (outcome.verdict == Verdict::bad_output && outcome.actual.empty()) ||
         (outcome.verdict == Verdict::crash && (mentions("o such file") || mentions("NoSuchFile")));
}

class Diagnosis {
 public:
  Diagnosis(const Suspect& suspect, const VerifyOptions& options)
      : suspect_(suspect), options_(options) {}

  std::string run(const Finding& least, const std::vector<Observation>& seen) {
    const Verdict verdict = least.outcome.verdict;
    if (may_use_files(least.outcome) && ignores_input(least.outcome)) {
      return fmt::format(
          "Its {} never depends on its input. Does it read a file instead of standard input{}?",
          verdict == Verdict::wrong_answer ? "answer" : "outcome",
          verdict == Verdict::bad_output ? ", or write to one" : "");
    }
    if (verdict != Verdict::wrong_answer) return "";
    // With a slow suspect, the time is better spent on the laws, which take fewer runs.
    const bool has_time = least.outcome.seconds * enough_probes < options_.explain_seconds;
    const Mutant* twin = has_time ? matching_mutant(least, seen) : nullptr;
    return twin != nullptr ? fmt::format("It answers as if it {}.", twin->habit)
                           : broken_law(least);
  }

 private:
  /// The outcome is `inconclusive` once time is up.
  Outcome ask(const Puzzle& puzzle) {
    const auto out_of_time = [this] {
      return stopwatch_.seconds() >= options_.explain_seconds || options_.interrupted();
    };
    if (out_of_time()) return {.verdict = Verdict::inconclusive};
    options_.on_progress("looking for the cause", ++runs_);
    return suspect_.run(puzzle, out_of_time);
  }

  bool ignores_input(const Outcome& first) {
    const Verdict as_run = first.verdict == Verdict::wrong_answer ? Verdict::pass : first.verdict;
    const auto is_the_same = [&](const Puzzle& puzzle) {
      const Outcome outcome = ask(puzzle);
      return outcome.verdict == as_run && outcome.actual == first.actual &&
             outcome.errors == first.errors;
    };
    // Even a badly wrong solver tells an open cube from a blocked one, or one route from another.
    const Puzzle open{{full_plate, full_plate, full_plate, full_plate, full_plate}};
    return is_the_same(Puzzle{}) &&
           std::ranges::all_of(corpus().first(6), is_the_same, &CorpusEntry::puzzle) &&
           is_the_same(open);
  }

  std::string broken_law(const Finding& failure) {
    const auto changes = [&](const Puzzle& variant) {
      if (variant == failure.puzzle) return false;
      const Outcome outcome = ask(variant);
      return outcome.verdict == Verdict::pass && outcome.answer != failure.outcome.answer;
    };
    for (int plate = 0; plate < side; ++plate) {
      Puzzle variant = failure.puzzle;
      for (int turns = 1; turns < turn_count; ++turns) {
        variant.plates[plate] = turned(failure.puzzle.plates[plate], turns);
        if (changes(variant)) {
          return fmt::format("The answer changes when plate {} is turned.", plate + 1);
        }
      }
      for (int earlier = 0; earlier < plate; ++earlier) {
        variant = failure.puzzle;
        std::swap(variant.plates[earlier], variant.plates[plate]);
        if (changes(variant)) {
          return fmt::format("The answer changes when plates {} and {} trade places.", earlier + 1,
                             plate + 1);
        }
      }
    }
    return changes(mirrored(failure.puzzle)) ? "The answer changes when all plates are mirrored."
                                             : "";
  }

  const Mutant* matching_mutant(const Finding& least, const std::vector<Observation>& seen) {
    std::vector<const Mutant*> alike;
    for (const Mutant& mutant : mutants()) {
      if (mutant.is_wrong) alike.push_back(&mutant);
    }
    const auto keep_those_answering = [&](const Puzzle& puzzle, int answer) {
      std::erase_if(alike, [&](const Mutant* mutant) { return mutant->answer(puzzle) != answer; });
    };
    keep_those_answering(least.puzzle, least.outcome.answer);
    // The last answers are to the smallest puzzles, on which the mutants are quickest.
    for (auto each = seen.rbegin(); each != seen.rend() && each - seen.rbegin() < max_recalled;
         ++each) {
      keep_those_answering(each->puzzle, each->answer);
    }

    for (int probe = 0, matched = 0; probe < max_probes && !alike.empty(); ++probe) {
      const Puzzle puzzle = probe < std::ssize(corpus())
                                ? corpus()[probe].puzzle
                                : generate(family_in_turn(probe), 0, probe);
      // Once the match is established, only a puzzle that tells the rest apart is worth a run.
      if (matched >= enough_probes && all_agree(alike, puzzle)) continue;
      const Outcome outcome = ask(puzzle);
      if (outcome.verdict != Verdict::pass) return nullptr;
      keep_those_answering(puzzle, outcome.answer);
      if (++matched >= enough_probes && alike.size() == 1) return alike.front();
    }
    return nullptr;
  }

  static bool all_agree(const std::vector<const Mutant*>& alike, const Puzzle& puzzle) {
    const int first = alike.front()->answer(puzzle);
    return std::all_of(alike.begin() + 1, alike.end(),
                       [&](const Mutant* mutant) { return mutant->answer(puzzle) == first; });
  }

  const Suspect& suspect_;
  const VerifyOptions& options_;
  Stopwatch stopwatch_;
  std::int64_t runs_ = 0;
};

}  // namespace

std::string likely_cause(const Suspect& suspect, const Finding& least,
                         const std::vector<Observation>& seen, const VerifyOptions& options) {
  if (options.explain_seconds <= 0) return "";
  return Diagnosis(suspect, options).run(least, seen);
}

}  // namespace mazecheck
