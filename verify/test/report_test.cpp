#include <gtest/gtest.h>

#include <mazecheck/props/report.hpp>

#include "base/escape.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/stackings.hpp"
#include "verify/explain/explain.hpp"
#include "verify/report/drawing.hpp"
#include "verify/report/summary.hpp"

namespace mazecheck {
namespace {

using namespace std::string_literals;

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(Escape, ShowsWhatCouldSteerATerminalAndKeepsTheRest) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\0\x7f"s), R"(a\x1b[2J\x0d\n\x00\x7f)");
  EXPECT_EQ(printable("\xff\xc2\x9b\xef\xbf\xbf\xed\xa0\x80"), R"(\xff\u009b\uffff\xed\xa0\x80)");
  EXPECT_EQ(printable("정답\té"), "정답\té");
}

TEST(Escape, QuotesWordsForAShell) {
  EXPECT_EQ(shell_line({"./a.out", "", "two words", "it's", "$(x)", "a\nb'"}),
            R"(./a.out '' 'two words' 'it'\''s' '$(x)' $'a\x0ab\x27')");
}

TEST(Reports, KeepTheSuspectsTextAsText) {
  const std::string hostile = "</text><script>\x1b[2J\xff\0\npass: forged"s;
  const Report report{.verdict = Verdict::bad_output,
                      .suspect = hostile,
                      .properties = {{"agreement", 1, false}},
                      .counterexample = Counterexample{.actual = hostile,
                                                       .detail = hostile,
                                                       .errors = hostile,
                                                       .file = hostile,
                                                       .replay = hostile},
                      .notes = {hostile}};
  for (const std::string& text :
       {to_text(report), to_json(report), to_junit(report), to_svg(report)}) {
    EXPECT_EQ(text.find_first_of("\x1b\xff\0"s), std::string::npos) << text;
    EXPECT_FALSE(contains(text, "\npass: forged")) << text;
    EXPECT_TRUE(contains(text, "x1b[2J")) << text;
  }
  EXPECT_FALSE(contains(to_junit(report) + to_svg(report), "<script>"));
}

TEST(Reports, NeverShowARunWithoutAVerdictAsGreen) {
  for (const Verdict verdict : {Verdict::inconclusive, Verdict::harness_error}) {
    EXPECT_TRUE(contains(to_junit({.verdict = verdict, .properties = {{"agreement", 3, true}}}),
                         R"(failures="0" errors="1")"));
  }
  EXPECT_TRUE(contains(to_junit({.verdict = Verdict::pass}), R"(failures="0" errors="0")"));
}

TEST(Reports, CarryNotesAndTimesIntoJunit) {
  const std::string xml = to_junit({.verdict = Verdict::pass,
                                    .properties = {{"agreement", 3, true, 1.5}},
                                    .notes = {"over the judge's 2 s"}});
  EXPECT_TRUE(contains(xml, R"(name="agreement" time="1.500")")) << xml;
  EXPECT_TRUE(contains(xml, "<system-out>over the judge&apos;s 2 s")) << xml;
}

TEST(Reports, SayInWordsThatAProgramPrintedNothing) {
  const Report silent{.verdict = Verdict::bad_output, .counterexample = Counterexample{}};
  EXPECT_TRUE(contains(to_text(silent), "actual    (no output)"));
  EXPECT_TRUE(contains(table_row(silent, 10), "actual (no output)"));
}

TEST(Reports, UseColourOnlyWhenAsked) {
  EXPECT_FALSE(contains(to_text(Report{}), "\x1b"));
  EXPECT_TRUE(contains(to_text(Report{.verdict = Verdict::pass}, true), "\x1b[1;32mpass"));
}

TEST(Drawing, NumbersTheStepsAndNamesEachPlateAndTurn) {
  const Cube cube{{0b00000'00000'00000'00000'11111, 0b10000'10000'10000'10000'10000, 1 << 24,
                   1 << 24, 1 << 24 | 1 << 12}};
  Solution solution = plain_solution(cube);
  solution.stacking = {{{1, 1}, {0, 0}, {2, 2}, {4, 3}, {3, 0}}};
  EXPECT_EQ(draw_text(figure_of(unstacked(cube, solution.stacking), solution)),
            "The best stacking, bottom to top, turned clockwise, with its route:\n"
            " plate 2, 90°    plate 1, 0°     plate 3, 180°   plate 5, 270°   plate 4, 0°\n"
            " 0  1  2  3  4   #  #  #  #  5   #  #  #  #  #   #  #  #  #  #   #  #  #  #  #\n"
            " #  #  #  #  #   #  #  #  #  6   #  #  #  #  #   #  #  #  #  #   #  #  #  #  #\n"
            " #  #  #  #  #   #  #  #  #  7   #  #  #  #  #   #  #  #  #  #   #  #  .  #  #\n"
            " #  #  #  #  #   #  #  #  #  8   #  #  #  #  #   #  #  #  #  #   #  #  #  #  #\n"
            " #  #  #  #  #   #  #  #  #  9   #  #  #  # 10   #  #  #  # 11   #  #  #  # 12\n");
}

TEST(NoRoute, AlwaysHasAReason) {
  constexpr Plate centre = 1 << 12;
  EXPECT_EQ(why_no_route({{1, 1, 0, 1, 1}}), "plate 3 has no open cell");
  EXPECT_EQ(why_no_route({{centre, centre, centre, centre, centre}}),
            "no plate has an open corner");
  EXPECT_EQ(why_no_route({{1, centre, centre, centre, centre}}),
            "only one plate has an open corner, and a route needs two");
  EXPECT_EQ(why_no_route({{1, 1, 1, centre, centre}}),
            "in no stacking does a walk get above layer 3");
  EXPECT_EQ(why_no_route({{1, 1, 1, 1, 1}}),
            "a walk can reach the top layer, but never the opposite corner");
}

}  // namespace
}  // namespace mazecheck
