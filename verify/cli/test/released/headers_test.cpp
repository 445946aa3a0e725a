// A program written against the public headers of release 1.0.0. It must compile and pass as it
// stands, in every later version: add to it, but change nothing.
#include <mazecheck/props/gtest.hpp>
#include <mazecheck/props/report.hpp>
#include <mazecheck/props/suspect.hpp>
#include <mazecheck/props/verify.hpp>
#include <mazecheck/reference/reference.hpp>
#include <mazecheck/solver/puzzle.hpp>
#include <mazecheck/solver/solve.hpp>
#include <mazecheck/solver/text.hpp>

namespace {

using namespace mazecheck;

// East, south and up along three edges of the cube.
constexpr Puzzle edges{{0b10000'10000'10000'10000'11111, 1 << 24, 1 << 24, 1 << 24, 1 << 24}};

int always_unsolvable(const Puzzle& /*puzzle*/) { return no_route; }

VerifyOptions replaying(const Puzzle& puzzle) {
  return {.seed = 3,
          .cases = 10,
          .seconds = 1e9,
          .jobs = 1,
          .property = "",
          .family = "",
          .use_corpus = false,
          .replay = {puzzle},
          .shrink_runs = 0,
          .shrink_seconds = 1,
          .explain_seconds = 0,
          .out = "",
          .replay_command = [](const std::filesystem::path&, std::string_view) { return ""; },
          .on_progress = [](std::string_view, std::int64_t) {},
          .interrupted = Cancelled([] { return false; })};
}

TEST(Released, PuzzleTypesAndTheSolver) {
  static_assert(side == 5 && turn_count == 4 && plate_cells == 25 && cube_cells == 125);
  static_assert(no_route == -1 && shortest_possible == 12 && full_plate == 0x1ffffff);
  static_assert(Cell::at(124) == exit_cell && entrance_cell.index() == 0 && turned(1, 1) == 16);
  const auto [answer, stacking, route, work] = solve(edges);
  EXPECT_EQ(answer, 12);
  EXPECT_EQ(work, 0);
  EXPECT_EQ(Route(route).size(), 13U);
  Cube cube = stacked(edges, Stacking(stacking));
  EXPECT_EQ(cube_distance(cube), 12);
  EXPECT_EQ(cube_distance(cube, exit_cell), 12);
  cube.set_open(Cell{.layer = 0, .row = 0, .column = 0}, false);
  EXPECT_FALSE(cube.is_open(entrance_cell));
  EXPECT_EQ(cube.open_cells(), 12);
  EXPECT_LT((Placement{.plate = 0, .turns = 1}), (Placement{1, 0}));
}

TEST(Released, Text) {
  std::string note;
  const ReadOptions options{
      .name = "f", .strict = false, .on_note = [&](const std::string& text) { note = text; }};
  EXPECT_EQ(read_puzzles("Title\n" + to_digits(edges), options), std::vector{edges});
  EXPECT_EQ(note, "f:1:1: skipped a title");
  std::string unread = to_text(edges) + '2';
  PuzzleReader reader(ByteSource([&](std::span<char> buffer) {
    const std::size_t count = unread.copy(buffer.data(), buffer.size());
    unread.erase(0, count);
    return count;
  }));
  EXPECT_EQ(reader.next(), edges);
  try {
    reader.next();
    ADD_FAILURE();
  } catch (const ParseError& error) {
    EXPECT_EQ(error.position(), (TextPosition{.line = 26, .column = 1}));
  }
}

TEST(Released, Reference) {
  reference::Plates plates{};
  for (int index = 0; index < cube_cells; ++index) {
    plates[index / 25][index / 5 % 5][index % 5] = edges.is_open(Cell::at(index));
  }
  EXPECT_EQ(reference::answer(plates), 12);
  EXPECT_EQ(reference::answer_from(plates, reference::corners[7]), 12);
  EXPECT_EQ(reference::distance(plates, reference::Cell{0, 0, 0}), 12);
  EXPECT_TRUE(reference::turn(reference::Plate(plates[1]))[4][0]);
  EXPECT_TRUE(reference::route_fault(plates, reference::Stacking{reference::Placement{0, 0}}, {}));
}

TEST(Released, Suspects) {
  const Suspect built_in = built_in_solver();
  const Suspect copy{.name = "a copy",
                     .run = built_in.run,
                     .solve = built_in.solve,
                     .distance = built_in.distance,
                     .write_and_read = built_in.write_and_read,
                     .check_against_reference = built_in.check_against_reference};
  for (const char* property : {"agreement", "legal-route", "cube-agreement", "round-trip"}) {
    VerifyOptions options = replaying(edges);
    options.property = property;
    EXPECT_EQ(verify(copy, options).verdict, Verdict::pass) << property;
  }
  const Suspect slow{.run = [](const Puzzle&, const Cancelled&) {
    return Outcome{
        .verdict = Verdict::crash, .answer = 0, .actual = "x", .errors = "y", .seconds = 1};
  }};
  EXPECT_EQ(verify(slow, replaying(edges)).verdict, Verdict::crash);
  EXPECT_TRUE(solves_puzzles(solve, replaying(edges)));
  EXPECT_FALSE(solves_puzzles(always_unsolvable, replaying(edges)));
  EXPECT_THROW(verify(built_in, {.cases = 0}), std::invalid_argument);

  std::string names;
  for (int number = 0; number <= static_cast<int>(Verdict::harness_error); ++number) {
    const auto verdict = static_cast<Verdict>(number);
    names += std::string(name_of(verdict)) + (is_fault(verdict) ? "! " : " ");
  }
  EXPECT_EQ(names,
            "pass wrong-answer! bad-output! crash! timeout! memory-limit! output-limit! flaky! "
            "inconclusive harness-error ");
}

TEST(Released, TheDefaultIsFiveHundredCases) {
  int runs = 0;
  const auto counted = [&](const Puzzle& puzzle) { return ++runs, solve(puzzle).answer; };
  const Report report = verify(suspect_from(counted), {.family = "uniform", .out = ""});
  EXPECT_EQ(report.cases, VerifyOptions().cases);
  EXPECT_EQ(runs, 500);
}

TEST(Released, Reports) {
  const Report report = verify(suspect_from(always_unsolvable), replaying(edges));
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_EQ(std::tie(report.suspect, report.seed, report.cases, report.interrupted),
            std::tuple("the function", 3U, 1, false));
  EXPECT_GE(report.seconds, report.slowest.value().seconds);
  EXPECT_EQ(report.slowest.value().puzzle, edges);
  EXPECT_NE(SlowestCase(report.slowest.value()).origin, "");
  EXPECT_EQ(report.answers.at(12), 1);
  const PropertyResult& property = report.properties.at(0);
  EXPECT_EQ(std::tie(property.name, property.cases, property.passed),
            std::tuple("agreement", 1, false));
  const SkippedProperty& skipped = report.skipped.at(0);
  EXPECT_NE(skipped.name + skipped.reason + report.notes.at(0), "");

  const Counterexample& found = report.counterexample.value();
  EXPECT_EQ(std::tie(found.property, found.puzzle, found.expected, found.actual),
            std::tuple("agreement", edges, 12, "-1"));
  EXPECT_EQ(found.detail + found.errors + found.file.string() + found.replay + found.likely_cause,
            "");
  EXPECT_EQ(found.solution.value().answer, 12);
  EXPECT_EQ(found.open_cells_before_shrinking + found.shrink_runs, 13);

  std::string (*const as_text)(const Report&, bool) = to_text;
  for (const std::string& text : {to_text(report), as_text(report, true), to_json(report),
                                  to_junit(report), to_svg(report)}) {
    EXPECT_NE(text.find("wrong-answer"), std::string::npos) << text;
  }
}

}  // namespace
