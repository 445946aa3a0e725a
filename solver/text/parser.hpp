// Cuts a stream into lines, and gathers their rows into puzzles.
#pragma once

#include "solver/text/decoder.hpp"
#include "solver/text/line.hpp"

namespace mazecheck::text {

struct Failure {
  std::int64_t line;
  Problem problem;
  friend bool operator==(const Failure&, const Failure&) = default;
};

class Parser {
 public:
  /// Is told of each title that is skipped.
  using OnTitle = std::function<void(std::int64_t line)>;

  Parser(ByteSource source, bool strict, OnTitle on_title);

  /// Returns nothing at the end of the input, and from the first failure on.
  std::optional<Puzzle> next();
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

 private:
  [[nodiscard]] std::string_view unread() const {
    return {buffer_.data() + used_, buffer_.size() - used_};
  }
  bool refill();
  bool await_judge_row();
  bool read_line(int rows);
  bool may_be_side_by_side(int rows);
  std::optional<std::string_view> next_line();
  void check_end(int rows);

  Decoder decoder_;
  bool strict_;
  OnTitle on_title_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::vector<Row> waiting_;  // The rows of the last line, which may span several puzzles.
  std::size_t next_waiting_ = 0;
  OpenRow open_row_;
  std::int64_t line_ = 1;
  std::int64_t title_line_ = 0;
  int titles_ = 0;  // In this puzzle.
  bool after_several_rows_ = false;
  bool after_return_ = false;
  bool found_any_ = false;
  std::optional<Failure> failure_;
};

}  // namespace mazecheck::text
