#pragma once

#include <mazecheck/props/verify.hpp>

#include "props/checks/solver.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"
#include "verify/mutants/mutants.hpp"

namespace mazecheck {

/// Saves nothing, explains nothing, and is not cut short by a slow machine.
inline VerifyOptions test_options() {
  return {.seconds = 1e9, .shrink_seconds = 1e9, .explain_seconds = 0, .out = ""};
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
  for (const Entry& entry : registry) names.emplace_back(entry.name);
  return names;
}

inline constexpr auto test_name = [](const auto& info) {
  std::string name = info.param;
  for (char& character : name) character = character == '-' ? '_' : character;
  return name;
};

}  // namespace mazecheck
