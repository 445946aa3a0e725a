// The reader, on known puzzles in a random spelling: separators, brackets, titles, encoding and so
// on. It must give those very puzzles, or a refusal where the text is damaged or ambiguous, and
// never another puzzle.
//
// Each byte of the input makes one choice. Missing bytes make the plainest one.
#include <algorithm>
#include <bit>
#include <mazecheck/solver/text.hpp>

#include "fuzz/target.hpp"
#include "solver/text/parser.hpp"

namespace mazecheck::fuzz {
namespace {

class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  std::size_t below(std::size_t count) {
    return next_ < bytes_.size() ? bytes_[next_++] % count : 0;
  }
  template <typename Item = const char*>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t next_ = 0;
};

enum class Encoding : std::uint8_t { utf8, utf8_with_mark, utf16_little, utf16_big };

struct Spelling {
  explicit Spelling(Choices& draw)
      : separator(draw.one_of({" ", "", ",", ";", "\t", ", ", " ; ", "  ", "\u00a0", "\u3000"})),
        fraction(draw.one_of({"", ".", ".0", ".00000", ".000000", ",0", ",00", ",00000"})),
        exponent(draw.one_of({"", "e+00", "e+000", "E+00", "e+0", "e0", "E-00", "e+0000000"})),
        is_scaled(draw.below(4) == 3),
        quote(draw.one_of({"", "\"", "'"})),
        brackets(draw.one_of({"", "[]", "{}", "()"})),
        cells_a_line(draw.one_of({side, 1, plate_cells, cube_cells})),
        brackets_have_lines(draw.below(2) == 0),
        indent(draw.one_of({"", "    ", "\t", "\u200b"})),
        line_end(draw.one_of({"\n", "\r\n", "\r", "\n\n", " \n", " # 1 0 1 0 1\n"})),
        title(draw.one_of({"", "Sample 1", "1. Plate", "[Case 10]", "입력 1", "# 01010"})),
        cells_a_title(draw.one_of({cube_cells, plate_cells})),
        fence(draw.one_of({"", "```", "~~~"})),
        ends_last_line(draw.below(2) == 0),
        encoding(static_cast<Encoding>(draw.below(4))) {
    // Only bare digits can run together, and only a list can have one cell a line.
    if (separator.empty()) fraction = exponent = quote = "";
    if (cells_a_line == 1 && brackets.empty()) brackets = "[]";
    cells_a_title = std::max(cells_a_title, cells_a_line);
  }

  [[nodiscard]] std::string cell(bool is_open) const {
    if (!is_scaled || fraction.empty()) return (is_open ? "1" : "0") + fraction + exponent;
    return is_open ? "0" + fraction.substr(0, 1) + "1000E+01" : "0" + fraction + "E-10";
  }

  /// Such a text may be refused: its commas have two meanings.
  [[nodiscard]] bool has_ambiguous_commas() const {
    return fraction.starts_with(',') && separator.starts_with(',') && quote.empty();
  }

  /// Such a text must be refused: five plates side by side are written in the same way.
  [[nodiscard]] bool has_ambiguous_lines() const {
    const bool titles_plates = !title.empty() && title[0] != '#' && cells_a_title == plate_cells;
    return cells_a_line == plate_cells && !titles_plates && !lists_plates;
  }

  std::string separator, fraction, exponent;
  bool is_scaled;
  std::string quote, brackets;
  int cells_a_line;
  bool brackets_have_lines;  // Matters only where each cell has a line of its own.
  std::string indent, line_end, title;
  int cells_a_title;
  std::string fence;
  bool ends_last_line;
  Encoding encoding;
  bool lists_plates = false;  // A line of one plate has brackets of its own.
};

using Rows = std::vector<std::vector<std::string>>;

Puzzle drawn_puzzle(Choices& draw) {
  Puzzle puzzle;
  for (Plate& plate : puzzle.plates) {
    for (int row = 0; row < side; ++row) plate = plate << side | draw.below(1 << side);
  }
  return puzzle;
}

Rows cells_of(const std::vector<Puzzle>& puzzles, const Spelling& spelling) {
  Rows rows;
  for (const Puzzle& puzzle : puzzles) {
    for (int index = 0; index < cube_cells; ++index) {
      if (index % side == 0) rows.emplace_back();
      rows.back().push_back(spelling.cell(puzzle.is_open(Cell::at(index))));
    }
  }
  return rows;
}

struct Damage {
  enum class Kind : std::uint8_t { none, bad_cell, two_as_one, extra_cell, moved_cell, lost_row };

  explicit Damage(Choices& draw)
      : kind(static_cast<Kind>(draw.below(6))),
        row(draw.below(256)),
        column(draw.below(side)),
        bad_cell(draw.one_of({"2",   "",     "-1",  "O",     "l",   "NaN",   "0.1",
                              "1.1", "1.01", "0.5", "1.0.0", "1e1", "1e+01", "1e-1",
                              "1e",  "1e+",  "0-1", "1/1",   "１",  "\x01"})) {}

  void apply(Rows& rows, const Spelling& spelling) {
    if (spelling.fraction.starts_with(',') && !spelling.separator.starts_with(',')) {
      std::ranges::replace(bad_cell, '.', ',');
    }
    const std::size_t at = row % (rows.size() - (kind == Kind::moved_cell ? 1 : 0));
    std::vector<std::string>& cells = rows[at];
    switch (kind) {
      case Kind::none:
        break;
      case Kind::bad_cell:
        cells[column] = bad_cell;
        break;
      case Kind::two_as_one:  // A reader that splits the bad cell in two sees a full row.
        cells.pop_back();
        cells[column % cells.size()] = bad_cell;
        break;
      case Kind::extra_cell:
        cells.push_back(cells[column]);
        break;
      case Kind::moved_cell:
        rows[at + 1].insert(rows[at + 1].begin(), cells.back());
        cells.pop_back();
        break;
      case Kind::lost_row:
        rows.erase(rows.begin() + at);
    }
  }

  Kind kind;
  std::size_t row, column;
  std::string bad_cell;
};

std::string written(const Rows& rows, const Spelling& spelling) {
  const std::string line_break = spelling.line_end + spelling.indent;
  const std::string cell_break = spelling.cells_a_line == 1 ? line_break : "";
  const std::string bracket_break = spelling.brackets_have_lines ? cell_break : "";
  const bool is_list = !spelling.brackets.empty();
  std::string text = spelling.fence.empty() ? "" : spelling.fence + "text\n";
  int count = 0;
  for (const std::vector<std::string>& row : rows) {
    if (count % spelling.cells_a_title == 0 && !spelling.title.empty()) {
      text += spelling.title + line_break;
    }
    if (spelling.lists_plates && count % plate_cells == 0) text += spelling.brackets[0];
    if (is_list) text += spelling.brackets[0] + bracket_break;
    for (const std::string& cell : row) {
      text += spelling.quote + cell + spelling.quote;
      text += &cell == &row.back() ? bracket_break : spelling.separator + cell_break;
    }
    count += side;
    if (spelling.lists_plates && count % plate_cells == 0) text += spelling.brackets[1];
    if (is_list) text += {spelling.brackets[1], ','};
    if (count % spelling.cells_a_line != 0) {
      text += is_list ? " " : spelling.separator;
    } else if (&row != &rows.back() || spelling.ends_last_line) {
      text += line_break;
    }
  }
  return spelling.fence.empty() ? text : text + line_break + spelling.fence;
}

/// The reader's own conversions are under test, so they are not used here.
std::string encoded(const std::string& utf8, Encoding encoding) {
  if (encoding == Encoding::utf8) return utf8;
  if (encoding == Encoding::utf8_with_mark) return "\ufeff" + utf8;
  std::u16string units = u"\ufeff";
  for (const unsigned char byte : utf8) {
    if (byte >> 6 == 0b10) {
      units.back() = units.back() << 6 | (byte & 0x3f);
    } else {
      units.push_back(byte & 0x7f >> std::countl_one(byte));
    }
  }
  std::string bytes;
  const int first = encoding == Encoding::utf16_big ? 8 : 0;
  for (const char16_t unit : units) {
    bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
  }
  return bytes;
}

/// Nothing if the text is refused. It arrives in pieces, as from a pipe.
std::optional<std::vector<Puzzle>> puzzles_in(std::string_view bytes, std::size_t piece) {
  const auto source = [whole = text::source_of(bytes), piece](std::span<char> buffer) {
    return whole(buffer.first(std::min(buffer.size(), piece)));
  };
  text::Parser parser(source, false, [](std::int64_t) {});
  std::vector<Puzzle> puzzles;
  while (const std::optional<Puzzle> puzzle = parser.next()) puzzles.push_back(*puzzle);
  return parser.failure() ? std::nullopt : std::optional(puzzles);
}

void check_spelling(Choices draw) {
  Spelling spelling(draw);
  Damage damage(draw);
  const std::size_t piece = draw.one_of({4096, 255, 7});
  std::vector<Puzzle> puzzles(1 + draw.below(2));
  for (Puzzle& puzzle : puzzles) puzzle = drawn_puzzle(draw);

  Rows rows = cells_of(puzzles, spelling);
  damage.apply(rows, spelling);
  const bool is_whole = damage.kind == Damage::Kind::none;
  // If several rows share a line without brackets, moving a cell may leave the text unchanged.
  const bool may_be_whole = is_whole || (damage.kind == Damage::Kind::moved_cell &&
                                         spelling.cells_a_line > side && spelling.brackets.empty());
  const auto check = [&] {
    const std::string text = written(rows, spelling);
    const auto found = puzzles_in(encoded(text, spelling.encoding), piece);
    if (found && *found != puzzles) fail("the text is read as another puzzle", text);
    if (found && !may_be_whole) fail("a damaged text is accepted", text);
    if (found && spelling.has_ambiguous_lines()) fail("an ambiguous text is accepted", text);
    if (!found && is_whole && !spelling.has_ambiguous_commas() && !spelling.has_ambiguous_lines()) {
      fail("a good spelling is refused", text);
    }
  };
  check();
  spelling.lists_plates = spelling.cells_a_line == plate_cells && !spelling.brackets.empty();
  if (spelling.lists_plates) check();
}

}  // namespace
}  // namespace mazecheck::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  mazecheck::fuzz::check_spelling(mazecheck::fuzz::Choices({data, size}));
  return 0;
}
