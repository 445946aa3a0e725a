#include <fmt/format.h>

#include <mazecheck/solver/text.hpp>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/strength/test_data.hpp"

namespace mazecheck::judge {
namespace {

void add_case(Files& files, const std::string& stem, const Puzzle& puzzle, int answer) {
  files[stem + ".in"] = to_text(puzzle);
  files[stem + ".ans"] = fmt::format("{}\n", answer);
}

}  // namespace

Files plain_layout(const std::vector<TestCase>& cases) {
  Files files;
  std::string table =
      "# Test data\n\n| Case | Answer | Open cells | What it is for |\n|---|---|---|---|\n";
  for (const auto& [name, puzzle, answer, purpose] : cases) {
    add_case(files, name, puzzle, answer);
    table += fmt::format("| {} | {} | {} | {} |\n", name, answer, puzzle.open_cells(), purpose);
  }
  files["README.md"] = table;
  return files;
}

Files icpc_layout(const std::vector<TestCase>& cases) {
  Files files{{"problem.yaml",
               "name: Five Plates\nuuid: 0610e015-1c73-48ff-bc1b-9c99e5dba6e4\nsource: After "
               "problem 16985 on acmicpc.net\nlimits:\n  memory: 512\n"},
              {".timelimit", "2\n"},
              {"domjudge-problem.ini", "timelimit = 2\n"},
              {
                  "problem_statement/problem.en.tex",
#include "statement.inc"
              },
              {
                  "input_validators/validate.cpp",
#include "validate.inc"
              },
              {
                  "submissions/accepted/solution.cpp",
#include "accepted.inc"
              }};
  // A judge refuses a sample that is among the secret cases too.
  for (int number = 0; const char* name : {"twins-4", "answer-18", "near-miss-1"}) {
    const Puzzle sample =
        turned(named(named_puzzles(), name, "puzzle").puzzle, Turns{{0, 1, 0, 0, 0}});
    add_case(files, fmt::format("data/sample/{}", ++number), sample,
             confirmed_solution(sample).answer);
  }
  for (const auto& [name, puzzle, answer, purpose] : cases) {
    add_case(files, "data/secret/" + name, puzzle, answer);
    files["data/secret/" + name + ".desc"] = purpose + '\n';
  }
  return files;
}

}  // namespace mazecheck::judge
