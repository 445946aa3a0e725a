#include "solver/text/parser.hpp"

#include <utility>

namespace mazecheck::text {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{64} * 1024;
constexpr int puzzle_rows = side * side;
constexpr std::string_view a_puzzle = "25 rows of 5 cells";

}  // namespace

Parser::Parser(ByteSource source, bool strict, OnTitle on_title)
    : decoder_(std::move(source), !strict), strict_(strict), on_title_(std::move(on_title)) {}

std::optional<Puzzle> Parser::next() {
  if (failure_) return std::nullopt;
  Puzzle puzzle;
  int rows = 0;
  const auto add = [&](Plate row) {
    puzzle.plates[rows / side] |= row << (rows % side * side);
    ++rows;
  };
  title_line_ = titles_ = 0;
  while (rows < puzzle_rows) {
    if (next_waiting_ < waiting_.size()) {
      add(waiting_[next_waiting_++]);
    } else if (const std::optional<Row> row = judge_row(unread()); row && open_row_.cells == 0) {
      add(*row);
      used_ += judge_row_bytes;
      ++line_;
      after_return_ = after_several_rows_ = false;
    } else if (!(strict_ ? await_judge_row() : read_line(rows))) {
      if (!failure_) check_end(rows);
      return std::nullopt;
    }
  }
  found_any_ = true;
  return puzzle;
}

bool Parser::refill() {
  buffer_.erase(0, std::exchange(used_, 0));
  return decoder_.append_to(buffer_);
}

bool Parser::await_judge_row() {
  if (unread().size() < judge_row_bytes && refill()) return true;
  if (!unread().empty()) failure_ = {line_, judge_row_problem(unread())};
  return false;
}

bool Parser::read_line(int rows) {
  const std::int64_t number = line_;
  const std::optional<std::string_view> line = next_line();
  if (!line) return false;
  waiting_.clear();
  next_waiting_ = 0;
  std::optional<Problem> problem = read_rows(*line, open_row_, waiting_);
  if (!problem) {
    if (!may_be_side_by_side(rows)) return true;
    failure_ = {
        number,
        {1, "lines of several rows, which can be read in two ways",
         "one row a line: if the plates stand side by side, put them one below another; "
         "if the rows are in order, break the lines after each row, or join them into one"}};
    return false;
  }
  // One title may stand above the puzzle, or one above each of its plates.
  if (rows != side * titles_ || open_row_.cells != 0 || !is_title(*line)) {
    failure_ = {number, *std::move(problem)};
    return false;
  }
  title_line_ = number;
  ++titles_;
  after_several_rows_ = false;
  on_title_(number);
  return true;
}

// Plates that stand side by side give line after line of several rows, and so do rows in their
// order. Only a title between the lines, or a plate that is a list of its rows, tells which it is.
bool Parser::may_be_side_by_side(int rows) {
  if (waiting_.empty()) return false;
  const bool is_listed_plate = std::exchange(open_row_.begins_nested_list, false) &&
                               waiting_.size() == side && rows % side == 0;
  const bool has_several_rows = waiting_.size() > 1 && waiting_.size() % puzzle_rows != 0;
  return std::exchange(after_several_rows_, has_several_rows) && has_several_rows &&
         !is_listed_plate;
}

std::optional<std::string_view> Parser::next_line() {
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
      failure_ = {line_, {1, "a line of over 64 KiB (is this a binary file?)", a_puzzle}};
      return std::nullopt;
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

void Parser::check_end(int rows) {
  if (open_row_.cells != 0) {
    failure_ = {line_, {1, "the end of the input inside a row", a_puzzle}};
  } else if (rows > 0) {
    failure_ = {line_, {1, "the end of the input after row " + std::to_string(rows), a_puzzle}};
  } else if (title_line_ != 0) {
    failure_ = {title_line_, {1, "text with no puzzle below it", a_puzzle}};
  } else if (!found_any_) {
    failure_ = {line_, {1, "an empty input", a_puzzle}};
  }
}

}  // namespace mazecheck::text
