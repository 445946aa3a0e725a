#include "props/puzzles/corpus.hpp"

#include <algorithm>
#include <mazecheck/solver/text.hpp>
#include <set>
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
constexpr std::string_view haystacks_text =
#include "haystacks.inc"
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
    entries.push_back(std::move(entry));
  }
  if (entries.size() != puzzles.size()) {
    throw std::logic_error(file + ": a puzzle has no '## NAME ANSWER WHY' above it");
  }
  return entries;
}

struct Corpus {
  std::vector<CorpusEntry> entries = mutant_puzzles();
  std::size_t required = first_puzzles;

  Corpus() {
    for (const CorpusEntry& entry : named_puzzles()) {
      const auto same = std::ranges::find(entries, entry.puzzle, &CorpusEntry::puzzle);
      if (same == entries.end()) {
        entries.push_back(entry);
      } else {
        same->name = entry.name;
      }
    }
    // No mutant stands for a program that is slow on dense puzzles, or that treats them apart.
    std::set<PuzzleKind> kinds;
    std::ranges::transform(entries, std::inserter(kinds, kinds.end()), puzzle_kind);
    for (const PuzzleKind& kind : kinds) {
      const auto first = std::ranges::find(entries, kind, puzzle_kind);
      const auto place = entries.begin() + static_cast<std::ptrdiff_t>(required);
      if (first < place) continue;
      std::rotate(place, first, first + 1);
      ++required;
    }
  }
};

const Corpus& whole_corpus() {
  static const Corpus whole;
  return whole;
}

}  // namespace

PuzzleKind puzzle_kind(const CorpusEntry& entry) {
  static constexpr std::array densities{40, 70, 100, cube_cells};
  const auto is_reached = [&](int cells) { return entry.puzzle.open_cells() >= cells; };
  return {static_cast<int>(std::ranges::count_if(densities, is_reached)),
          entry.answer == shortest_possible ? 0
          : entry.answer == no_route        ? 2
                                            : 1};
}

std::span<const CorpusEntry> named_puzzles() {
  static const std::vector<CorpusEntry> entries = read_entries(puzzles_text, "corpus/puzzles.txt");
  return entries;
}

std::vector<CorpusEntry> mutant_puzzles() {
  std::vector<CorpusEntry> entries = read_entries(mutants_text, "corpus/mutants.txt");
  for (CorpusEntry& entry : entries) {
    std::string verb;  // Each reason begins "Exposes N".
    std::istringstream(entry.why) >> verb >> entry.exposes;
  }
  return entries;
}

std::span<const CorpusEntry> corpus() { return whole_corpus().entries; }

std::span<const CorpusEntry> required_puzzles() { return corpus().first(whole_corpus().required); }

std::span<const Cube> haystacks() {
  static const std::vector<Cube> cubes =
      read_puzzles(haystacks_text, {.name = "corpus/haystacks.txt"});
  return cubes;
}

std::span<const Cube> extreme_cubes() {
  static const std::vector<Cube> cubes = read_puzzles(cubes_text, {.name = "corpus/cubes.txt"});
  return cubes;
}

}  // namespace mazecheck
