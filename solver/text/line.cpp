#include "solver/text/line.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "solver/text/unicode.hpp"

namespace mazecheck::text {
namespace {

bool is_cell(char32_t code) { return code == '0' || code == '1'; }
bool is_separator(char32_t code) { return code == ',' || code == ';'; }
bool is_quote(char32_t code) { return code == '"' || code == '\''; }
bool is_bracket(char32_t code) {
  return std::u32string_view(U"[]{}()").find(code) != std::u32string_view::npos;
}
bool is_control(char32_t code) { return code < ' ' || code == 0x7f; }

// No-break, typographic, zero-width and ideographic spaces come with text copied from web pages.
bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || code == '\t';
  return code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 ||
         code == 0xfeff;
}

std::string hexadecimal(char32_t code, std::size_t least_digits) {
  std::string digits;
  for (; code != 0 || digits.size() < least_digits; code /= 16) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[code % 16]);
  }
  return digits;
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

/// The length of the ".0" or ".000e+00" with which a program prints a whole number as a fraction.
std::size_t zero_fraction(std::string_view text) {
  const std::size_t length = std::min(text.find_first_not_of('0', 1), text.size());
  const std::size_t end = length + (text.substr(length).starts_with("e+00") ? 4 : 0);
  return text.substr(end).starts_with('1') ? 0 : end;
}

/// Gathers a line's cells into rows. Cells stand singly, or run together as whole rows.
class RowScanner {
 public:
  explicit RowScanner(std::vector<Row>& rows) : rows_(rows) {}

  std::optional<Problem> scan(std::string_view line) {
    // Editors do not show a byte-order mark, so it has no column. Joined files have one on any
    // line.
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    for (; !line.empty() && line[0] != '#'; ++column_) {
      Character next = first_character(line);
      if (is_cell(next.code)) {
        add_cell(next.code == '1');
      } else if (cells_ == 0 && (line.starts_with("```") || line.starts_with("~~~"))) {
        return fence(line);
      } else if (next.code == '.' && run_ == 1 && zero_fraction(line) > 0) {
        next.bytes = zero_fraction(line);
        column_ += static_cast<std::int64_t>(next.bytes) - 1;
        run_ = 0;
      } else if (!next.valid || !(is_space(next.code) || is_separator(next.code) ||
                                  is_quote(next.code) || is_bracket(next.code))) {
        return Problem{column_, describe(line), "a cell (0 or 1)"};
      } else if (!end_run()) {
        return broken_run();
      } else if (is_separator(next.code)) {
        add_separator();
      } else if (is_bracket(next.code)) {
        if (cells_ % side != 0) {
          return Problem{column_, "a bracket inside a row", "5 cells between brackets"};
        }
        after_cell_ = true;  // So a comma may follow a list, even at the start of a line.
      }
      line.remove_prefix(next.bytes);
    }
    return end_line();
  }

 private:
  void add_cell(bool open) {
    row_ |= static_cast<Row>((open ? 1 : 0) << cells_ % side);
    if (++cells_ % side == 0) rows_.push_back(std::exchange(row_, 0));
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
    if (run_ > 1 && (run_ % side != 0 || cells_ % side != 0)) return false;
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
    if (cells_ % side == 0) return std::nullopt;
    return Problem{column_, std::to_string(cells_) + (cells_ == 1 ? " cell" : " cells"),
                   "whole rows of 5 on a line"};
  }

  std::vector<Row>& rows_;
  Row row_ = 0;
  int cells_ = 0;
  int run_ = 0;
  bool after_cell_ = false;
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

std::optional<Problem> read_rows(std::string_view line, std::vector<Row>& rows) {
  return RowScanner(rows).scan(line);
}

// A title has a word, that is two letters in a row which are not both mistakable for cells, and
// too few cells to be what is left of a row.
bool is_title(std::string_view line) {
  bool has_word = false;
  int cells = 0;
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
    cells += is_cell(code) ? 1 : 0;
    previous = letter ? code : ' ';
    line.remove_prefix(next.bytes);
  }
  return has_word && cells < side && cells < letters;
}

}  // namespace mazecheck::text
