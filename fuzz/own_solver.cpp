// The fuzz target for a user's own solver. Its inputs are puzzles in the judge's format, so that
// whatever libFuzzer saves, after a crash or a hang too, is an .in file.
#include "fuzz/own_solver.hpp"

#include <mazecheck/fuzz/target.hpp>
#include <mazecheck/solver/text.hpp>

#include "fuzz/driver.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"
#include "props/puzzles/corpus.hpp"
#include "solver/text/decoder.hpp"

namespace mazecheck {

void detail::fuzz_one_input(const Suspect& suspect, const std::uint8_t* data, std::size_t size) {
  using namespace fuzz;
  static Driver driver{callee_for(suspect), solver_oracle(), own_run.seed};
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  std::vector<SavedCase> cases;
  std::string problem;
  try {
    // The puzzles above a damaged line are still checked.
    for (PuzzleReader reader(text::source_of(bytes));
         const std::optional<Puzzle> one = reader.next();) {
      cases.push_back({*one});
    }
    if (!Driver::is_fuzzing) cases = cases_in(text::source_of(bytes), {});
  } catch (const ParseError& error) {
    problem = error.what();
  }

  ++own_run.inputs;
  const Property& usual = suspect.solve ? legal_route_property() : agreement_property();
  const auto verdict = [](const Finding& finding) {
    return std::string(finding.wrong ? name_of(finding.wrong->verdict()) : finding.property->name);
  };
  for (const SavedCase& one : cases) {
    ++own_run.puzzles_checked;
    // A saved sequence is asked in full. Any other failure shows on its puzzle alone.
    one.property == &call_independence_property()
        ? driver.require(*one.property, one.values, 0, verdict)
        : driver.require(usual, case_around(usual, {one.puzzle}, 0), 0, verdict);
    reward(solve(one.puzzle));
  }
  if (problem.empty()) return;
  if (own_run.replays_files) refuse(problem);
  // A corpus folder may hold other files, and libFuzzer itself begins with an input of one byte.
  if (size > 1) {
    (void)std::fprintf(stderr, "mazecheck: passed over an input: %s\n", problem.c_str());
  }
}

}  // namespace mazecheck

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned seed) {
  using namespace mazecheck;
  fuzz::Driver::is_fuzzing = true;
  Random random(seed);
  // The corpus is compiled in. A lone process first tries each of its puzzles in turn. The workers
  // of -jobs or -fork pick from it at random instead.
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
