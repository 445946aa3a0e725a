// The fuzz target for a user's own solver. Its inputs are puzzles in the judge's format, so that
// whatever libFuzzer saves, after a crash or a hang too, is an .in file.
#include "fuzz/own_solver.hpp"

#include <mazecheck/fuzz/target.hpp>
#include <mazecheck/solver/text.hpp>

#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"
#include "props/checks/check.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/oracle.hpp"

namespace mazecheck {
namespace {

void check_puzzle(const Suspect& suspect, const Puzzle& puzzle) {
  Checker checker{setup_for(suspect)};
  checker.seed = fuzz::own_run.seed;
  ++fuzz::own_run.puzzles_judged;
  const Property& property = property_named(suspect.solve ? "legal-route" : "agreement");
  const std::optional<Failure> failure = checker.check(property, {.puzzle = puzzle}, {}).failure;
  if (!failure) return fuzz::reward(solve(puzzle));
  // This throws if the reference does not bear the built-in solver out.
  if (!fuzz::own_run.is_minimizing) confirmed_solution(puzzle);
  fuzz::fail(name_of(failure->verdict()),
             describe(*failure) +
                 "If this passes alone, earlier calls matter: solves_puzzles saves those too.");
}

}  // namespace

void detail::fuzz_one_input(const Suspect& suspect, const std::uint8_t* data, std::size_t size) {
  std::string_view unread(reinterpret_cast<const char*>(data), size);
  PuzzleReader reader([&](std::span<char> buffer) {
    const std::size_t count = unread.copy(buffer.data(), buffer.size());
    unread.remove_prefix(count);
    return count;
  });
  ++fuzz::own_run.inputs;
  try {
    while (const std::optional<Puzzle> puzzle = reader.next()) check_puzzle(suspect, *puzzle);
  } catch (const ParseError& error) {
    if (fuzz::own_run.replays_files) fuzz::refuse(error.what());
    // A corpus folder may hold other files, and libFuzzer itself begins with an input of one byte.
    if (size > 1) (void)std::fprintf(stderr, "mazecheck: passed over an input: %s\n", error.what());
  }
}

}  // namespace mazecheck

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned seed) {
  using namespace mazecheck;
  Random random(seed);
  // The corpus is compiled in. One process goes through it first; several draw from it instead.
  static std::size_t next_entry = fuzz::own_run.is_worker ? corpus().size() : 0;
  Puzzle puzzle;
  if (next_entry < corpus().size()) {
    puzzle = corpus()[next_entry++].puzzle;
  } else if (fuzz::own_run.is_worker && random.percent(10)) {
    puzzle = random.pick(corpus()).puzzle;
  } else {
    try {
      puzzle = fuzz::mutated(read_puzzles({reinterpret_cast<char*>(data), size}).front(), random);
    } catch (const ParseError&) {
      puzzle = random.pick(corpus()).puzzle;
    }
  }
  return to_text(puzzle).copy(reinterpret_cast<char*>(data), capacity);
}
