#include "props/puzzles/corpus.hpp"

#include <algorithm>
#include <mazecheck/solver/text.hpp>
#include <sstream>

namespace mazecheck {
namespace {

constexpr std::string_view mutants_text =
#include "mutants.inc"
    ;
constexpr std::string_view puzzles_text =
#include "puzzles.inc"
    ;
constexpr std::string_view cubes_text =
#include "cubes.inc"
    ;

/// Each puzzle stands under a comment of the form "## NAME ANSWER WHY".
std::vector<CorpusEntry> read_entries(std::string_view text, const std::string& file) {
  const std::vector<Puzzle> puzzles = read_puzzles(text, {.name = file});
  std::vector<CorpusEntry> entries;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("## ")) continue;
    CorpusEntry entry{.name = "", .answer = 0, .why = "", .puzzle = puzzles.at(entries.size())};
    std::istringstream heading(line.substr(3));
    if (!std::getline(heading >> entry.name >> entry.answer >> std::ws, entry.why)) {
      throw std::logic_error(line.insert(0, file + ": expected '## NAME ANSWER WHY', found "));
    }
    constexpr std::string_view before_count = "Exposes ";
    if (entry.why.starts_with(before_count)) {
      entry.exposes = std::stoi(entry.why.substr(before_count.size()));
    }
    entries.push_back(std::move(entry));
  }
  if (entries.size() != puzzles.size()) {
    throw std::logic_error(file + ": a puzzle has no '## NAME ANSWER WHY' above it");
  }
  return entries;
}

}  // namespace

std::span<const CorpusEntry> named_puzzles() {
  static const std::vector<CorpusEntry> entries = read_entries(puzzles_text, "corpus/puzzles.txt");
  return entries;
}

std::span<const CorpusEntry> corpus() {
  static const std::vector<CorpusEntry> entries = [] {
    std::vector<CorpusEntry> all = read_entries(mutants_text, "corpus/mutants.txt");
    for (const CorpusEntry& entry : named_puzzles()) {
      const auto same = std::ranges::find(all, entry.puzzle, &CorpusEntry::puzzle);
      if (same == all.end()) {
        all.push_back(entry);
      } else {
        same->name = entry.name;
      }
    }
    // These join the core, since no mutant stands for a program that is slow or hangs on them.
    auto place = all.begin() + core_puzzles;
    for (const char* name : {"dense-all-open", "dense-1", "dense-unsolvable"}) {
      const auto entry = std::ranges::find(all, name, &CorpusEntry::name);
      std::rotate(place++, entry, entry + 1);
    }
    return all;
  }();
  return entries;
}

std::span<const Cube> extreme_cubes() {
  static const std::vector<Cube> cubes = read_puzzles(cubes_text, {.name = "corpus/cubes.txt"});
  return cubes;
}

}  // namespace mazecheck
