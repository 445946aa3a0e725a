#include <algorithm>
#include <mazecheck/solver/text.hpp>
#include <utility>

#include "solver/text/decoder.hpp"
#include "solver/text/line.hpp"

namespace mazecheck {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{64} * 1024;
constexpr int puzzle_rows = side * side;

std::string located(std::string_view name, TextPosition position, std::string_view message) {
  return std::string(name) + ':' + std::to_string(position.line) + ':' +
         std::to_string(position.column) + ": " + std::string(message);
}

}  // namespace

ParseError::ParseError(std::string_view name, TextPosition position, std::string_view problem)
    : std::runtime_error(located(name, position, problem)), position_(position) {}

class PuzzleReader::State {
 public:
  State(ByteSource source, ReadOptions options)
      : decoder_(std::move(source), !options.strict), options_(std::move(options)) {}

  std::optional<Puzzle> next() {
    Puzzle puzzle;
    title_line_ = 0;
    for (int rows = 0; rows < puzzle_rows; ++rows) {
      const std::optional<text::Row> row = next_row(rows == 0);
      if (!row) return end_of_input(rows);
      puzzle.plates[rows / side] |= Plate{*row} << (rows % side * side);
    }
    found_any_ = true;
    return puzzle;
  }

 private:
  [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(used_); }

  bool refill() {
    buffer_.erase(0, std::exchange(used_, 0));
    return decoder_.append_to(buffer_);
  }

  [[noreturn]] void fail(std::int64_t line, const text::Problem& problem) const {
    throw ParseError(options_.name, {line, problem.column}, problem.message);
  }

  std::optional<text::Row> next_row(bool first_of_puzzle) {
    while (next_waiting_ == waiting_.size()) {
      if (const auto row = text::judge_row(unread())) {
        used_ += text::judge_row_bytes;
        ++line_;
        after_return_ = false;
        return row;
      }
      if (!(options_.strict ? await_judge_row() : read_line(first_of_puzzle))) return std::nullopt;
    }
    return waiting_[next_waiting_++];
  }

  bool await_judge_row() {
    if (unread().size() < text::judge_row_bytes && refill()) return true;
    if (unread().empty()) return false;
    fail(line_, text::judge_row_problem(unread()));
  }

  bool read_line(bool title_allowed) {
    const std::int64_t number = line_;
    const std::optional<std::string_view> line = next_line();
    if (!line) return false;
    waiting_.clear();
    next_waiting_ = 0;
    if (const auto problem = text::read_rows(*line, waiting_)) {
      if (!title_allowed || title_line_ != 0 || !text::is_title(*line)) fail(number, *problem);
      waiting_.clear();
      title_line_ = number;
      if (options_.on_note) options_.on_note(located(options_.name, {number, 1}, "skipped a title"));
    }
    return true;
  }

  std::optional<std::string_view> next_line() {
    if (unread().empty() && !refill()) return std::nullopt;
    if (std::exchange(after_return_, false) && unread().front() == '\n') {
      ++used_;
      return "";  // The second half of a CR LF ends no line of its own.
    }
    std::size_t length = 0;
    do {
      const std::string_view rest = unread();
      while (length < rest.size() && rest[length] != '\n' && rest[length] != '\r') ++length;
      if (length > max_line_bytes) {
        fail(line_, {1, "found a line of over 64 KiB, expected rows (is this a binary file?)"});
      }
    } while (length == unread().size() && refill());

    const std::string_view line = unread().substr(0, length);
    used_ += length;
    if (!unread().empty()) {
      after_return_ = buffer_[used_++] == '\r';
      ++line_;
    }
    return line;
  }

  [[nodiscard]] std::nullopt_t end_of_input(int rows) const {
    if (rows > 0) {
      fail(line_, {1, "found the end of the input after " + std::to_string(rows) +
                          (rows == 1 ? " row" : " rows") + " of a puzzle, expected 25"});
    }
    if (title_line_ != 0) {
      fail(title_line_, {1, "found text with no puzzle below it, expected 25 rows of 5 cells"});
    }
    if (!found_any_) fail(line_, {1, "found an empty input, expected 25 rows of 5 cells"});
    return std::nullopt;
  }

  text::Decoder decoder_;
  ReadOptions options_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::vector<text::Row> waiting_;  // The rows of the last line, which may span several puzzles.
  std::size_t next_waiting_ = 0;
  std::int64_t line_ = 1;
  std::int64_t title_line_ = 0;
  bool after_return_ = false;
  bool found_any_ = false;
};

PuzzleReader::PuzzleReader(ByteSource source, ReadOptions options)
    : state_(std::make_unique<State>(std::move(source), std::move(options))) {}

PuzzleReader::~PuzzleReader() = default;

std::optional<Puzzle> PuzzleReader::next() { return state_->next(); }

std::vector<Puzzle> read_puzzles(std::string_view text, const ReadOptions& options) {
  const auto source = [&text](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
  PuzzleReader reader(source, options);
  std::vector<Puzzle> puzzles;
  while (const std::optional<Puzzle> puzzle = reader.next()) puzzles.push_back(*puzzle);
  return puzzles;
}

}  // namespace mazecheck
