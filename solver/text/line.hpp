// What one line of text means.
#pragma once

#include <cstdint>
#include <mazecheck/solver/puzzle.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mazecheck::text {

/// Five cells; bit c is column c.
using Row = std::uint8_t;

/// "0 1 0 1 0\n"
inline constexpr std::size_t judge_row_bytes = 10;

struct Problem {
  std::int64_t column;
  std::string found;
  std::string_view expected;
  friend bool operator==(const Problem&, const Problem&) = default;
};

/// What one line leaves for the next, since an indented list has one cell a line.
struct OpenRow {
  Row bits = 0;
  int cells = 0;
  bool is_in_list = false;
  /// Whether a list of lists has begun since the last line of cells.
  bool begins_nested_list = false;
};

/// The row at the start of `text`, if it stands there in the judge's format.
std::optional<Row> judge_row(std::string_view text);

/// Why `judge_row` refused `text`, which is the rest of the input or at least one line of it.
Problem judge_row_problem(std::string_view text);

/// Appends the rows that `line` completes: none if it is blank, a comment or a code fence.
std::optional<Problem> read_rows(std::string_view line, OpenRow& open_row, std::vector<Row>& rows);

/// Whether `line` is words, and cannot be a mistyped row.
bool is_title(std::string_view line);

}  // namespace mazecheck::text
