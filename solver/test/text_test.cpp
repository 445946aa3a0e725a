#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>
#include <sstream>

#include "solver/text/unicode.hpp"

namespace mazecheck {
namespace {

using namespace std::string_literals;
using Cases = std::map<std::string, std::string>;

std::string form(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(MAZECHECK_ROOT "/corpus/fuzz/parser/" + name, std::ios::binary).rdbuf();
  return text.str();
}

std::string clean() { return form("accept-clean.txt"); }
std::string with_first_row(const std::string& row) { return row + '\n' + clean().substr(10); }

std::string error_of(const std::string& text, bool strict = false) {
  try {
    read_puzzles(text, {.name = "f", .strict = strict});
    return "accepted";
  } catch (const ParseError& error) {
    const auto [line, column] = error.position();
    EXPECT_EQ(
        std::string(error.what()).find("f:" + std::to_string(line) + ':' + std::to_string(column)),
        0U);
    return error.what();
  }
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\ufeff" + std::u16string(text)) {
    bytes += {static_cast<char>(big_endian ? unit >> 8 : unit),
              static_cast<char>(big_endian ? unit : unit >> 8)};
  }
  return bytes;
}

TEST(Writer, GivesTheJudgesFormat) {
  const Puzzle puzzle = read_puzzles(clean()).at(0);
  EXPECT_EQ(puzzle.plates[0], 0b00100'10100'10101'00011'01010U);
  EXPECT_EQ(to_text(puzzle), clean());
  EXPECT_EQ(to_digits(puzzle) + '\n', form("accept-one_word.txt"));
}

TEST(Reader, ReadsEveryAcceptedFormAlikeEvenByteByByte) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(MAZECHECK_ROOT "/corpus/fuzz/parser")) {
    const std::string name = entry.path().filename();
    if (!name.starts_with("accept-")) continue;
    ++count;
    const std::string text = form(name);
    EXPECT_EQ(read_puzzles(text), read_puzzles(clean())) << name;
    std::size_t next = 0;
    PuzzleReader reader(
        [&](std::span<char> buffer) { return text.copy(buffer.data(), 1, next++); });
    EXPECT_EQ(solve(reader.next().value_or(Puzzle{})).answer, 26) << name;
    EXPECT_FALSE(reader.next()) << name;
    EXPECT_FALSE(reader.next()) << name;
  }
  EXPECT_EQ(count, 21);
}

TEST(Reader, NamesThePlaceAndCauseInEveryRejectedForm) {
  for (const auto& [name, message] :
       Cases{{"answer_pasted_on_line_26", "f:26:1: found '2', expected a cell (0 or 1)"},
             {"digit_2_on_line_7", "f:7:5: found '2', expected a cell (0 or 1)"},
             {"empty", "f:1:1: found an empty input, expected 25 rows of 5 cells"},
             {"empty_cell_on_line_5", "f:5:3: found an empty cell, expected 0 or 1"},
             {"ends_after_24_rows",
              "f:25:1: found the end of the input after row 24, expected 25 rows of 5 cells"},
             {"letter_o_on_line_12", "f:12:3: found 'O', expected a cell (0 or 1)"},
             {"minus_one_on_line_9", "f:9:3: found '-', expected a cell (0 or 1)"},
             {"short_line_3_long_line_4",
              "f:3:8: found 4 cells, expected whole rows of 5 on a line"}}) {
    EXPECT_EQ(error_of(form("reject-" + name + ".txt")), message);
  }
}

TEST(Reader, TakesRowsHoweverTheyAreSpaced) {
  for (const std::string row :
       {"0, 1, 0, 1, 0,,,", "0 1 0 1 0 # a comment", ",,,,\n01010", "~~~text\n01010",
        "  ```\n01010", "0\u20001\u200b0\u202f1\u30000", "\ufeff01010", "0 1\ufeff0 1 0",
        "0.0 1.0 0.00 1. 0.0", "[0. 1. 0. 1. 0.]", "0.000e+00,1.000e+00,0,1,0",
        "{\n}, {0, 1, 0, 1, 0},", "('0', '1', '0', '1', '0')", "['01010',"}) {
    EXPECT_EQ(read_puzzles(with_first_row(row)), read_puzzles(clean())) << row;
  }
}

TEST(Reader, TakesEachNumberForOneCell) {
  for (const char* name : {"numbers-decimal_comma.txt", "numbers-three_digit_exponent.txt"}) {
    const std::vector<Puzzle> puzzles = read_puzzles(form(name));
    ASSERT_EQ(puzzles.size(), 1U) << name;
    EXPECT_EQ(solve(puzzles[0]).answer, 24) << name;
  }
  for (const std::string row : {"0E+00 1E+00 0e+0 1e0 0.E-000", "0E-10 0.1000E+01 0e9 0,01e2 0",
                                "0,0 1,00 0 1,00000 0,0E+00", "0,00\t1,00\t0,00\t1\t0",
                                R"("0,0","1,0","0,0","1,0","0,0")", "0,1 ,0, 1,0"}) {
    EXPECT_EQ(read_puzzles(with_first_row(row)), read_puzzles(clean())) << row;
  }
}

TEST(Reader, TakesTwoRowsOnALineIfTheirCommasCannotBeDecimal) {
  for (const std::string rows : {"0,0,0,0,0,0,0,0,0,1\n", "0, 0, 0, 0, 0, 0, 0, 0, 0, 1\n"}) {
    EXPECT_EQ(read_puzzles(rows + clean().substr(20)),
              read_puzzles("00000\n00001\n" + clean().substr(20)));
  }
  EXPECT_EQ(error_of("0, 0, 0, 0, 0, 0, 0, 0, 0, 0\n" + clean().substr(20)), "accepted");
}

TEST(Reader, TakesAListWithOneCellALine) {
  for (const std::string row : {"[\n  [\n    0,\n    1,\n    0,\n    1,\n    0\n  ],",
                                "[0,\n 1,\n 0,\n 1,\n 0]", "(\n0.0\n1.0\n\n0.0\n1.0\n0.0\n)"}) {
    EXPECT_EQ(read_puzzles(with_first_row(row)), read_puzzles(clean())) << row;
  }
  EXPECT_EQ(error_of(clean() + "[\n0,\n"),
            "f:28:1: found the end of the input inside a row, expected 25 rows of 5 cells");
}

TEST(Reader, NeverGuessesAtARow) {
  for (const auto& [row, message] :
       Cases{{"0 1 0 10", "f:1:7: found 2 digits run together"},
             {"01 0 1 0", "f:1:1: found 2 digits run together"},
             {"0 10101 0 1 0 1", "f:1:3: found 5 digits run together"},
             {"0 1 0 10 1", "f:1:7: found 2 digits run together"},
             {"1", "f:1:2: found 1 cell,"},
             {",,0,1,0,1,0", "f:1:1: found an empty cell"},
             {"```01010", "f:1:1: found digits on the line of a code fence"},
             {"01010 ```", "f:1:7: found '`'"},
             {"O l O l O", "f:1:1: found 'O'"},
             {"OlIoO", "f:1:1: found 'O'"},
             {"x x x x x", "f:1:1: found 'x'"},
             {"0 ab 1", "f:1:3: found 'a'"},
             {"first row: 0 1 0 1 0", "f:1:1: found 'f'"},
             {"０１０１０", "f:1:1: found U+FF10"},
             {"■■□□■", "f:1:1: found U+25A0"},
             {"x\u2000y\u2010z\u303fx\uff00y\uff1fz¿x", "f:1:1: found 'x'"},
             {"@@{{[[``", "f:1:1: found '@'"},
             {"[[0, 1, 0, 1], [0, 1, 0, 1, 0, 1]]", "f:1:13: found a bracket inside a row"},
             {R"("0","","0","1","0")", "f:1:7: found an empty cell"},
             {"0.0 1.5 0 1 0", "f:1:5: found the number 1.5,"},
             {"0.01 0 1 0", "f:1:1: found the number 0.01,"},
             {"0;0,1;1;0", "f:1:3: found the number 0,1,"},
             {"0 1e+01 0 1 0", "f:1:3: found the number 1e+01,"},
             {"0 1e-1 0 1 0", "f:1:3: found the number 1e-1,"},
             {"0 1e99999999999 0 1 0", "f:1:3: found the number 1e99999999999,"},
             {"0 0.2e1 0 1 0", "f:1:3: found the number 0.2e1,"},
             {"0 0.1e-1 0 1 0", "f:1:3: found the number 0.1e-1,"},
             {"0 1e+ 0 1 0", "f:1:4: found 'e'"},
             {"0 1.0.0 1 0", "f:1:6: found '.'"},
             {"0 1,0 1 0", "f:1:10: found 4 cells"},
             {"01010.0", "f:1:6: found '.'"},
             {"0,0,1,0,0,0,1,0,0,0", "f:1:1: found commas that may be decimal commas"},
             {"0,0, 1,0, 0,0, 1,0, 0,0", "f:1:1: found commas that may be decimal commas"},
             {"[\n0,\n1\n]", "f:4:1: found a bracket inside a row"},
             {"[\n0, 1,\n0, 1, 0]", "f:2:6: found 2 cells"},
             {"[]\n0\n1\n0\n1\n0", "f:2:2: found 1 cell,"},
             {"[\n0", "f:3:1: found a row inside a row"},
             {"[\n0\nTitle", "f:3:1: found 'T'"},
             {"0 . 1 0 1 0", "f:1:3: found '.'"},
             {"0\u00a01\u00a0é", "f:1:5: found U+00E9"},
             {"0 1 \u0080", "f:1:5: found U+0080"},
             {"0 1 \u1fff", "f:1:5: found U+1FFF"},
             {"0 1 \u200c", "f:1:5: found U+200C"},
             {"0 1 \U0001F600", "f:1:5: found U+1F600"},
             {"0 1 \xa0", "f:1:5: found binary data (byte 0xA0)"},
             {"\x7f"s + "ELF", "f:1:1: found binary data (byte 0x7F)"},
             {"Title\0"s, "f:1:1: found 'T'"}}) {
    EXPECT_EQ(error_of(with_first_row(row)).substr(0, message.size()), message);
  }
}

TEST(Reader, SkipsOneTitleAboveEachPuzzleWithANote) {
  for (const std::string title : {"Sample 1", "Cases\t1000", "az", "AZ", "Foo 1", "Foo # 01010",
                                  "ÀÀ", "입력 1", "あい", "ｘｙ", "Пр", "\xbf\xb9\xc1\xa6 1"}) {
    std::vector<std::string> notes;
    const std::string titled = title + '\n' + clean();
    const ReadOptions options{.name = "f",
                              .on_note = [&](const std::string& note) { notes.push_back(note); }};
    EXPECT_EQ(read_puzzles(titled + titled, options), read_puzzles(clean() + clean())) << title;
    EXPECT_EQ(notes,
              (std::vector<std::string>{"f:1:1: skipped a title", "f:27:1: skipped a title"}));
  }
  EXPECT_EQ(error_of("One\nTwo\n" + clean()), "f:2:1: found 'T', expected a cell (0 or 1)");
  EXPECT_EQ(error_of("01010\nTitle\n"), "f:2:1: found 'T', expected a cell (0 or 1)");
  EXPECT_EQ(error_of(clean() + "Answer: 26\n"),
            "f:26:1: found text with no puzzle below it, expected 25 rows of 5 cells");
}

TEST(Reader, SkipsATitleAboveALaterPlateOnlyIfEveryEarlierOneHadOne) {
  // Otherwise a puzzle that lacks a plate would silently borrow one from the next.
  EXPECT_EQ(error_of("One\n" + clean().substr(0, 200) + "Two\n" + clean()),
            "f:22:1: found 'T', expected a cell (0 or 1)");
}

/// The clean puzzle, with `before` and `after` round each line and `brackets` round each row.
std::string in_lines_of(int rows, const std::string& before, const std::string& after,
                        const std::string& brackets = "  ") {
  std::string text;
  for (int row = 0; row < side * side; ++row) {
    if (row % rows == 0) text += before;
    text += brackets[0] + clean().substr(std::size_t{10} * row, 9) + brackets[1];
    if ((row + 1) % rows == 0) text += after + '\n';
  }
  return text;
}

TEST(Reader, RefusesLinesThatMayHoldPlatesSideBySide) {
  const std::string message =
      ":1: found lines of several rows, which can be read in two ways, expected one row a line: if "
      "the plates stand side by side, put them one below another; if the rows are in order, break "
      "the lines after each row, or join them into one";
  for (const auto& [text, line] :
       Cases{{form("side_by_side.txt"), "f:2"},
             {"Plates A to E\n" + form("side_by_side.txt"), "f:3"},
             {clean() + form("side_by_side.txt"), "f:27"},
             {in_lines_of(2, "", ""), "f:2"},
             {in_lines_of(10, "", ""), "f:2"},
             {in_lines_of(5, "# A comment\n", "\n"), "f:5"},
             {in_lines_of(5, "", "", "[]"), "f:2"},
             {'[' + in_lines_of(5, "", "", "[]") + ']', "f:2"},
             {'[' + in_lines_of(5, "[", "]") + ']', "f:2"},
             {in_lines_of(2, "[", "]", "[]"), "f:2"},
             {"00000 00000\n" + in_lines_of(5, "[", "]", "[]"), "f:2"}}) {
    EXPECT_EQ(error_of(text), line + message) << text;
  }
}

TEST(Reader, TakesOnePlateALineIfEachHasATitleOrIsAListOfRows) {
  for (const std::string& text : {in_lines_of(5, "Plate\n", ""), in_lines_of(5, "[", "],", "[]"),
                                  in_lines_of(5, "{\n", "\n},", "{}")}) {
    EXPECT_EQ(read_puzzles(text + text), read_puzzles(clean() + clean())) << text;
  }
}

TEST(Reader, TakesSeveralRowsOnALineThatStandsAlone) {
  for (std::string text : {clean(), form("accept-tabs.txt")}) {
    text[9] = text[39] = ' ';
    EXPECT_EQ(read_puzzles(text), read_puzzles(clean())) << text;
  }
  EXPECT_EQ(read_puzzles(in_lines_of(25, "", "") + in_lines_of(25, "", "")).size(), 2U);
}

TEST(Reader, ReadsPuzzlesThatShareALine) {
  const Puzzle puzzle = read_puzzles(clean()).at(0);
  EXPECT_EQ(read_puzzles(to_digits(puzzle) + to_digits(Puzzle{})), (std::vector{puzzle, Puzzle{}}));
}

TEST(Reader, CountsEachKindOfLineEndOnce) {
  EXPECT_EQ(error_of("\r\n\r\r\n\n\r0 1 0 1 0\n\n2").substr(0, 6), "f:8:1:");
  EXPECT_EQ(error_of("01010\r"),
            "f:2:1: found the end of the input after row 1, expected 25 rows of 5 cells");
}

TEST(Reader, ReadsUtf16OfEitherByteOrder) {
  for (const bool big_endian : {false, true}) {
    const std::string text = clean();
    EXPECT_EQ(
        read_puzzles(utf16(u"#\U0001F600\n\u00a0\u3000" + std::u16string(text.begin(), text.end()),
                           big_endian)),
        read_puzzles(text));
    for (const auto& [unit, name] : std::map<char16_t, std::string>{{0x80, "0080"},
                                                                    {0x7ff, "07FF"},
                                                                    {0x800, "0800"},
                                                                    {0xd7ff, "D7FF"},
                                                                    {0xd800, "FFFD"},
                                                                    {0xdfff, "FFFD"},
                                                                    {0xe000, "E000"}}) {
      EXPECT_EQ(error_of(utf16(std::u16string{u'0', unit}, big_endian)).substr(0, 19),
                "f:1:2: found U+" + name);
    }
    EXPECT_EQ(error_of(utf16(u"0", big_endian) + '1').substr(0, 19), "f:1:2: found U+FFFD");
  }
}

TEST(Reader, RefusesALineOver64KiBWithoutReadingOn) {
  EXPECT_EQ(error_of(std::string(65536, ' ') + '\n' + clean()), "accepted");
  EXPECT_EQ(error_of(std::string(65537, ' ') + '\n' + clean()).substr(0, 34),
            "f:1:1: found a line of over 64 KiB");
  std::size_t total = 0;
  PuzzleReader endless([&](std::span<char> buffer) {
    std::ranges::fill(buffer, '0');
    total += buffer.size();
    return buffer.size();
  });
  EXPECT_THROW(endless.next(), ParseError);
  EXPECT_THROW(endless.next(), ParseError);
  EXPECT_LT(total, 200'000U);
}

TEST(Reader, ReadsALongStreamInLargeChunksOfBoundedSize) {
  const std::string text = clean();
  std::size_t sent = 0;
  std::size_t largest = 0;
  PuzzleReader reader(
      [&](std::span<char> buffer) {
        for (char& byte : buffer) byte = text[sent++ % text.size()];
        largest = std::max(largest, buffer.size());
        return buffer.size();
      },
      {.strict = true});
  for (int count = 0; count < 2000; ++count) {
    ASSERT_EQ(to_text(reader.next().value_or(Puzzle{})), text);
  }
  EXPECT_EQ(largest, 65536U);
}

TEST(StrictReader, RefusesEveryChangedByte) {
  for (std::size_t at = 0; at < 10; ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string text = clean();
      const bool is_allowed = at % 2 == 0 ? byte == '0' || byte == '1' : byte == text[at];
      text[at] = static_cast<char>(byte);
      const std::string start = is_allowed ? "accepted" : "f:1:" + std::to_string(at + 1) + ':';
      ASSERT_EQ(error_of(text, true).substr(0, start.size()), start);
    }
  }
}

TEST(StrictReader, SaysWhatItFoundAndExpected) {
  for (const auto& [text, message] :
       Cases{{form("accept-crlf.txt"), "f:1:10: found a carriage return, expected a line feed"},
             {form("accept-tabs.txt"), "f:1:2: found a tab, expected a space"},
             {form("accept-no_final_newline.txt"),
              "f:25:10: found the end of the input, expected a line feed"},
             {form("accept-utf16_powershell.txt"),
              "f:1:1: found binary data (byte 0xFF), expected 0 or 1"},
             {clean() + '\n', "f:26:1: found the end of the line, expected 0 or 1"}}) {
    EXPECT_EQ(error_of(text, true), message + " (strict format)");
  }
}

TEST(Utf8, DecodesExactlyTheWellFormedSequences) {
  for (const auto& [bytes, code] :
       std::map<std::string, char32_t>{{"\x7f", 0x7f},
                                       {"\xc2\x80", 0x80},
                                       {"\xdf\xbf", 0x7ff},
                                       {"\xe0\xa0\x80", 0x800},
                                       {"\xed\x9f\xbf", 0xd7ff},
                                       {"\xee\x80\x80", 0xe000},
                                       {"\xef\xbf\xbf", 0xffff},
                                       {"\xf0\x90\x80\x80", 0x10000},
                                       {"\xf4\x8f\xbf\xbf", 0x10ffff}}) {
    const text::Character found = text::first_character(bytes);
    EXPECT_TRUE(found.valid && found.code == code && found.bytes == bytes.size()) << bytes;
  }
  for (const std::string bytes :
       {"\x80", "\xc1\xbf", "\xc2", "\xc2\xc0", "\xc2\x7f", "\xe0\x9f\xbf", "\xed\xa0\x80",
        "\xed\xbf\xbf", "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x90\x80\x80"}) {
    const text::Character found = text::first_character(bytes);
    EXPECT_TRUE(!found.valid && found.bytes == 1) << bytes;
  }
}

}  // namespace
}  // namespace mazecheck
