// The fuzz target for a user's own solver. Its inputs are puzzles in the judge's format, so that
// whatever libFuzzer saves, after a crash or a hang too, is an .in file.
#include <algorithm>
#include <mazecheck/fuzz/target.hpp>
#include <mazecheck/solver/text.hpp>
#include <random>

#include "fuzz/feedback.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"
#include "props/checks/crash_note.hpp"
#include "props/checks/replies.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

std::optional<Puzzle> puzzle_in(const std::uint8_t* data, std::size_t size) {
  try {
    return read_puzzles({reinterpret_cast<const char*>(data), size}).front();
  } catch (const ParseError& error) {
    // libFuzzer itself begins with an empty input and a line feed.
    if (size > 1) (void)std::fprintf(stderr, "mazecheck: passed over an input: %s\n", error.what());
    return std::nullopt;
  }
}

std::uint64_t fuzzer_seed = 0;

}  // namespace

void detail::fuzz_one_input(const Suspect& suspect, const std::uint8_t* data, std::size_t size) {
  const std::optional<Puzzle> puzzle = puzzle_in(data, size);
  if (!puzzle) return;
  const Solution best = solve(*puzzle);
  fuzz::reward(best);

  const CrashNote note(fuzzer_seed, *puzzle);
  const Oracle oracle = [&](const Puzzle&) { return best.answer; };
  const Ability ability = has(suspect, Ability::route) ? Ability::route : Ability::answer;
  const Reply reply = ask(suspect, ability, *puzzle, {});
  std::optional<Fault> fault = fault_in(reply, Ability::answer, oracle);
  if (!fault) fault = fault_in(reply, ability, oracle);
  if (!fault) return;
  // It throws if the reference does not bear the built-in solver out.
  fuzz::fail(name_of(fault->outcome.verdict),
             "expected " + std::to_string(confirmed_solution(*puzzle).answer) + ", actual " +
                 fault->outcome.actual + ' ' + fault->detail);
}

}  // namespace mazecheck

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" {

/// Settles the seed, so that a crash can name it, and has a finding saved under a name with .in.
int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static std::vector<std::string> words(*argv, *argv + *argc);
  const auto flag = [](std::string_view name) {
    return std::ranges::find_if(words,
                                [&](const std::string& word) { return word.starts_with(name); });
  };
  std::random_device random;
  if (flag("-seed=") == words.end()) words.push_back("-seed=" + std::to_string(random() / 2 + 1));
  mazecheck::fuzzer_seed =
      std::strtoull(flag("-seed=")->c_str() + std::string_view("-seed=").size(), nullptr, 10);
  // Several jobs would write over each other's file, so they keep libFuzzer's own names.
  if (std::ranges::all_of(
          std::array{"-artifact_prefix=", "-exact_artifact_path=", "-jobs=", "-fork="},
          [&](const char* name) { return flag(name) == words.end(); })) {
    words.push_back("-exact_artifact_path=finding-" + std::to_string(random()) + ".in");
  }
  static std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  *argc = static_cast<int>(words.size());
  *argv = pointers.data();
  return 0;
}

/// The first inputs that it makes are the seeds: the corpus, which is compiled in.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                    unsigned seed) {
  using namespace mazecheck;
  static std::size_t seeds_given = 0;
  Random random(seed);
  const Puzzle next = seeds_given < corpus().size()
                          ? corpus()[seeds_given++].puzzle
                          : fuzz::mutated(puzzle_in(data, size).value_or(Puzzle{}), random);
  return to_text(next).copy(reinterpret_cast<char*>(data), capacity);
}
}
// NOLINTEND(readability-identifier-naming)
