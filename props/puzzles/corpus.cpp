#include "props/puzzles/corpus.hpp"

#include <mazecheck/solver/text.hpp>
#include <sstream>

namespace mazecheck {
namespace {

constexpr std::string_view corpus_text =
#include "corpus_text.inc"
    ;

/// Each puzzle stands under a comment of the form "## NAME ANSWER WHY".
std::vector<CorpusEntry> read_corpus() {
  const std::vector<Puzzle> puzzles = read_puzzles(corpus_text, {.name = "corpus/puzzles.txt"});
  std::vector<CorpusEntry> entries;
  std::istringstream lines{std::string(corpus_text)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("## ")) continue;
    CorpusEntry entry{.name = "", .answer = 0, .why = "", .puzzle = puzzles.at(entries.size())};
    std::istringstream heading(line.substr(3));
    if (!std::getline(heading >> entry.name >> entry.answer >> std::ws, entry.why)) {
      throw std::logic_error("corpus/puzzles.txt: expected '## NAME ANSWER WHY', found " + line);
    }
    entries.push_back(std::move(entry));
  }
  if (entries.size() != puzzles.size()) {
    throw std::logic_error("corpus/puzzles.txt: a puzzle has no '## NAME ANSWER WHY' above it");
  }
  return entries;
}

}  // namespace

std::span<const CorpusEntry> corpus() {
  static const std::vector<CorpusEntry> entries = read_corpus();
  return entries;
}

}  // namespace mazecheck
