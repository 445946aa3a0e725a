// Puzzles as text. docs/commands.md lists the forms that are read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mazecheck/solver/puzzle.hpp>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mazecheck {

/// Both count from 1. Columns count characters, not bytes.
struct TextPosition {
  std::int64_t line = 1;
  std::int64_t column = 1;
  friend bool operator==(const TextPosition&, const TextPosition&) = default;
};

/// `what()` reads "name:line:column: found …, expected …".
class ParseError : public std::runtime_error {
 public:
  ParseError(std::string_view name, TextPosition position, std::string_view problem);
  [[nodiscard]] TextPosition position() const { return position_; }

 private:
  TextPosition position_;
};

struct ReadOptions {
  /// What messages call the input.
  std::string name = "<input>";
  /// Accept only the judge's exact format.
  bool strict = false;
  /// Is told of each title line that is skipped.
  std::function<void(const std::string&)> on_note{};
};

/// Fills the front of the buffer and returns how many bytes it wrote: 0 at the end of the input.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// Reads a stream of puzzles in constant memory.
class PuzzleReader {
 public:
  explicit PuzzleReader(ByteSource source, ReadOptions options = {});
  PuzzleReader(const PuzzleReader&) = delete;
  PuzzleReader& operator=(const PuzzleReader&) = delete;
  ~PuzzleReader();

  /// Returns nothing after the last puzzle. Throws ParseError, also if there is no puzzle at all.
  std::optional<Puzzle> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Every puzzle in `text`. Throws ParseError.
std::vector<Puzzle> read_puzzles(std::string_view text, const ReadOptions& options = {});

/// The judge's format: 25 lines of five digits with single spaces.
std::string to_text(const Puzzle& puzzle);

/// The same 125 digits with nothing between them.
std::string to_digits(const Puzzle& puzzle);

}  // namespace mazecheck
