#include <mazecheck/solver/text.hpp>
#include <utility>

#include "solver/text/parser.hpp"

namespace mazecheck {
namespace {

std::string located(std::string_view name, TextPosition position, std::string_view message) {
  return std::string(name) + ':' + std::to_string(position.line) + ':' +
         std::to_string(position.column) + ": " + std::string(message);
}

}  // namespace

ParseError::ParseError(std::string_view name, TextPosition position, std::string_view problem)
    : std::runtime_error(located(name, position, problem)), position_(position) {}

struct PuzzleReader::State {
  std::string name;
  text::Parser parser;
};

PuzzleReader::PuzzleReader(ByteSource source, ReadOptions options) {
  const auto tell = [name = options.name, on_note = std::move(options.on_note)](std::int64_t line) {
    if (on_note) on_note(located(name, {line, 1}, "skipped a title"));
  };
  state_ = std::make_unique<State>(State{options.name, {std::move(source), options.strict, tell}});
}

PuzzleReader::~PuzzleReader() = default;

std::optional<Puzzle> PuzzleReader::next() {
  const std::optional<Puzzle> puzzle = state_->parser.next();
  if (const std::optional<text::Failure>& failure = state_->parser.failure()) {
    const auto& [column, found, expected] = failure->problem;
    throw ParseError(state_->name, {failure->line, column},
                     "found " + found + ", expected " + std::string(expected));
  }
  return puzzle;
}

std::vector<Puzzle> read_puzzles(std::string_view text, const ReadOptions& options) {
  PuzzleReader reader(text::source_of(text), options);
  std::vector<Puzzle> puzzles;
  while (const std::optional<Puzzle> puzzle = reader.next()) puzzles.push_back(*puzzle);
  return puzzles;
}

}  // namespace mazecheck
