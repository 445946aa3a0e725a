#pragma once

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"
#include "verify/mutants/mutants.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {

/// Saves nothing, explains nothing, and is not cut short by a slow machine.
inline RunOptions test_options() {
  RunOptions options{{.shrink_seconds = 1e9, .out = ""}};
  options.explain_seconds = 0;
  return options;
}

inline Report verify(const Suspect& suspect, const RunOptions& options) {
  return run_verification(callee_for(suspect), options);
}
inline Report verify(const Callee& callee, const RunOptions& options) {
  return run_verification(callee, options);
}

/// A function that stands in for an outside program.
inline Callee posing_as_a_program(const std::function<Reply(const Puzzle&)>& reply) {
  return {.ask = [reply](const Call& call, const Cancelled&) { return reply(call.puzzle); }};
}

inline Reply answered_in(double seconds, int answer) {
  Reply reply = answered(answer);
  reply.seconds = seconds;
  return reply;
}

inline std::vector<SavedCase> cases_of(std::initializer_list<Puzzle> puzzles) {
  std::vector<SavedCase> cases;
  for (const Puzzle& puzzle : puzzles) cases.push_back({puzzle});
  return cases;
}

inline int solver_answer(const Puzzle& puzzle) { return solve(puzzle).answer; }

inline Puzzle corpus_puzzle(std::string_view name) {
  return named(named_puzzles(), name, "puzzle").puzzle;
}

/// Throws if there is none, which fails the test.
inline const Counterexample& counterexample_of(const Report& report) {
  if (!report.counterexample) throw std::logic_error("no counterexample:\n" + to_text(report));
  return *report.counterexample;
}

/// The names in a registry, as the parameters of a test.
template <typename Entry>
std::vector<std::string> names_in(std::span<const Entry> registry) {
  std::vector<std::string> names;
  for (const Entry& entry : registry) {
    names.emplace_back(std::invoke(&std::remove_pointer_t<Entry>::name, entry));
  }
  return names;
}

inline constexpr auto test_name = [](const auto& info) {
  std::string name = info.param;
  for (char& character : name) character = character == '-' ? '_' : character;
  return name;
};

}  // namespace mazecheck
