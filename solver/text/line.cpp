#include "solver/text/line.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "solver/text/number.hpp"
#include "solver/text/unicode.hpp"

namespace mazecheck::text {
namespace {

bool is_cell(char32_t code) { return code == '0' || code == '1'; }
bool is_separator(char32_t code) { return code == ',' || code == ';'; }
bool is_quote(char32_t code) { return code == '"' || code == '\''; }
bool is_opening_bracket(char32_t code) { return code == '[' || code == '{' || code == '('; }
bool is_bracket(char32_t code) {
  return is_opening_bracket(code) || code == ']' || code == '}' || code == ')';
}
bool is_control(char32_t code) { return code < ' ' || code == 0x7f; }

// No-break, typographic, zero-width and ideographic spaces come with text copied from web pages.
bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || code == '\t';
  return code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 ||
         code == 0xfeff;
}

std::string hexadecimal(char32_t code, std::size_t least_digits) {
  std::string text;
  for (; code != 0 || text.size() < least_digits; code /= 16) {
    text.insert(text.begin(), "0123456789ABCDEF"[code % 16]);
  }
  return text;
}

std::string describe(std::string_view text) {
  if (text.empty()) return "the end of the input";
  const Character found = first_character(text);
  if (found.code == '\n') return "the end of the line";
  if (found.code == '\r') return "a carriage return";
  if (found.code == '\t') return "a tab";
  if (found.code < 0x80 && !is_control(found.code)) return {'\'', text[0], '\''};
  if (found.valid && !is_control(found.code)) return "U+" + hexadecimal(found.code, 4);
  return "binary data (byte 0x" + hexadecimal(found.code, 2) + ")";
}

/// Gathers a line's cells into rows. Cells stand singly, or run together as whole rows.
class RowScanner {
 public:
  RowScanner(OpenRow row, std::vector<Row>& rows) : row_(row), rows_(rows) {}

  [[nodiscard]] OpenRow open_row() const { return row_; }

  std::optional<Problem> scan(std::string_view line) {
    // Editors do not show a byte-order mark, so it has no column. Joined files have one on any
    // line.
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    for (; !line.empty() && line[0] != '#'; ++column_) {
      Character next = first_character(line);
      if (is_cell(next.code)) {
        const std::string_view number = cell_at(line);
        const std::optional<int> value = cell_value(number);
        if (!value) return Problem{column_, "the number " + std::string(number), a_cell};
        add_cell(*value == 1);
        next.bytes = number.size();
        column_ += std::ssize(number) - 1;
      } else if (cells_ == 0 && (line.starts_with("```") || line.starts_with("~~~"))) {
        return fence(line);
      } else if (!next.valid || !(is_space(next.code) || is_separator(next.code) ||
                                  is_quote(next.code) || is_bracket(next.code))) {
        return Problem{column_, describe(line), a_cell};
      } else if (!end_run()) {
        return broken_run();
      } else if (is_separator(next.code)) {
        add_separator();
      } else if (is_bracket(next.code)) {
        if (row_.cells != 0) {
          return Problem{column_, "a bracket inside a row", "5 cells between brackets"};
        }
        row_.begins_nested_list |= cells_ == 0 && row_.is_in_list && is_opening_bracket(next.code);
        row_.is_in_list = is_opening_bracket(next.code);
        after_cell_ = true;  // So a comma may follow a list, even at the start of a line.
      }
      if (next.code != ' ') after_comma_ = next.code == ',';
      previous_ = next.code;
      line.remove_prefix(next.bytes);
    }
    return end_line();
  }

 private:
  static constexpr std::string_view a_cell = "a cell (0 or 1)";

  // Among digits that run together, each is a cell. After a comma, the next comma separates too.
  [[nodiscard]] std::string_view cell_at(std::string_view text) const {
    if (run_ > 0) return text.substr(0, 1);
    return number_at(text, !after_comma_ && has_decimal_comma(text) ? ',' : '.');
  }

  void add_cell(bool open) {
    if (cells_ % 2 == 1 && previous_ == ',' && !open) ++possible_fractions_;
    ++cells_;
    has_cell_in_list_ = row_.is_in_list;
    row_.bits |= static_cast<Row>((open ? 1 : 0) << row_.cells);
    if (++row_.cells == side) {
      rows_.push_back(std::exchange(row_.bits, 0));
      row_.cells = 0;
    }
    ++run_;
    after_cell_ = true;
    if (empty_cell_ == 0) empty_cell_ = unfilled_;
  }

  // An empty field only counts if a cell follows: spreadsheets pad their lines with separators.
  void add_separator() {
    if (!after_cell_ && unfilled_ == 0) unfilled_ = column_;
    after_cell_ = false;
  }

  bool end_run() {
    if (run_ > 1 && (run_ % side != 0 || row_.cells != 0)) return false;
    run_ = 0;
    return true;
  }

  [[nodiscard]] Problem broken_run() const {
    return {column_ - run_, std::to_string(run_) + " digits run together",
            "single cells or whole rows of 5"};
  }

  // A fence may name a language, but cells on its line must not vanish with it.
  [[nodiscard]] std::optional<Problem> fence(std::string_view line) const {
    if (line.find_first_of("01") == std::string_view::npos) return std::nullopt;
    return Problem{column_, "digits on the line of a code fence", "them below it"};
  }

  std::optional<Problem> end_line() {
    if (empty_cell_ != 0) return Problem{empty_cell_, "an empty cell", "0 or 1"};
    if (!end_run()) return broken_run();
    if (cells_ == 0 || (cells_ == 1 && has_cell_in_list_)) return std::nullopt;
    if (cells_ % side != 0) {
      return Problem{column_, std::to_string(cells_) + (cells_ == 1 ? " cell" : " cells"),
                     "whole rows of 5 on a line"};
    }
    if (row_.cells != 0) return Problem{1, "a row inside a row", "one cell a line, as above"};
    if (cells_ == 2 * possible_fractions_) {
      return Problem{1, "commas that may be decimal commas", "spaces or semicolons between cells"};
    }
    return std::nullopt;
  }

  OpenRow row_;
  std::vector<Row>& rows_;
  int cells_ = 0;
  int run_ = 0;
  int possible_fractions_ = 0;  // "1,0,0,0" may be four cells, or the two cells 1,0 and 0,0.
  bool after_cell_ = false;
  bool after_comma_ = false;  // Spaces aside.
  bool has_cell_in_list_ = false;
  char32_t previous_ = 0;
  std::int64_t column_ = 1;
  std::int64_t unfilled_ = 0;
  std::int64_t empty_cell_ = 0;
};

bool is_letter(char32_t code) {
  const bool is_symbol = (code >= 0x2000 && code < 0x3040) || (code >= 0xff00 && code < 0xff20);
  return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || (code >= 0xc0 && !is_symbol);
}

bool looks_like_cell(char32_t code) {
  return code == 'O' || code == 'o' || code == 'l' || code == 'I';
}

}  // namespace

std::optional<Row> judge_row(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  if (text.size() < judge_row_bytes) return std::nullopt;
  std::uint64_t first_four = 0;
  std::memcpy(&first_four, text.data(), sizeof first_four);
  // With "0 0 0 0 " taken away, only the lowest bit of each digit may remain.
  const std::uint64_t ones = first_four ^ 0x2030'2030'2030'2030;
  if ((ones & 0xfffe'fffe'fffe'fffe) != 0 || !is_cell(text[8]) || text[9] != '\n') {
    return std::nullopt;
  }
  return static_cast<Row>(ones | ones >> 15 | ones >> 30 | ones >> 45 | (text[8] & 1) << 4);
}

Problem judge_row_problem(std::string_view text) {
  const auto blank_at = [](std::size_t at) { return at + 1 == judge_row_bytes ? '\n' : ' '; };
  std::size_t at = 0;
  while (at < text.size() && (at % 2 == 0 ? is_cell(text[at]) : text[at] == blank_at(at))) ++at;
  const char* expected = at % 2 == 0           ? "0 or 1 (strict format)"
                         : blank_at(at) == ' ' ? "a space (strict format)"
                                               : "a line feed (strict format)";
  // One byte only: how much more has arrived depends on how the stream was cut.
  return {static_cast<std::int64_t>(at) + 1, describe(text.substr(at, 1)), expected};
}

std::optional<Problem> read_rows(std::string_view line, OpenRow& open_row, std::vector<Row>& rows) {
  RowScanner scanner(open_row, rows);
  std::optional<Problem> problem = scanner.scan(line);
  if (!problem) open_row = scanner.open_row();  // A title leaves no cells behind.
  return problem;
}

// A title has a word, that is two letters in a row which are not both mistakable for cells, and
// too few cells, outside its comment, to be what is left of a row.
bool is_title(std::string_view line) {
  bool has_word = false;
  const auto cells = std::ranges::count_if(line.substr(0, line.find('#')), is_cell);
  int letters = 0;
  for (char32_t previous = ' '; !line.empty();) {
    const Character next = first_character(line);
    if (is_control(next.code) && !is_space(next.code)) return false;
    // A byte that is not UTF-8 is taken for part of a letter in an older encoding.
    const char32_t code = next.valid ? next.code : 'x';
    const bool letter = is_letter(code) && !is_space(code);
    has_word |=
        letter && is_letter(previous) && !(looks_like_cell(code) && looks_like_cell(previous));
    letters += letter ? 1 : 0;
    previous = letter ? code : ' ';
    line.remove_prefix(next.bytes);
  }
  return has_word && cells < side && cells < letters;
}

}  // namespace mazecheck::text
