#include "props/failures/files.hpp"

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "solver/text/decoder.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

fs::path save(const Property& property, const Case& values, const Puzzle& wrong,
              const fs::path& folder) {
  const WrongCall call{{{wrong}, answered(0)}, no_route, ""};
  return save_failure({&property, values, "", call}, no_route, folder).path;
}

SavedCase read_text(const std::string& text) { return cases_in(text::source_of(text), {}).at(0); }

TEST(SavedFailure, KeepsEveryValueThatItsPropertyTakes) {
  const TemporaryFolder folder;
  for (int seed = 0; const Property* property : properties()) {
    const Case values = draw_case(*property, rc::Random(++seed));
    const Puzzle given = puzzle_in(values).value_or(Puzzle{});
    const Puzzle wrong = takes<Turns>(*property) ? mirrored(given) : given;
    const fs::path file = save(*property, values, wrong, folder.path());
    const SavedCase read = read_cases(file).at(0);
    EXPECT_EQ(read_puzzle_file(file).back(), wrong);
    EXPECT_EQ(read.answer, no_route);
    if (property == &agreement_property()) {
      EXPECT_EQ(read_file(file), to_text(wrong));
      continue;
    }
    EXPECT_EQ(read.property, property);
    EXPECT_EQ(puzzle_in(read.values), puzzle_in(values));
    for (std::size_t place = 0; place < values.size(); ++place) {
      const auto show = property->parameters[place].show;
      EXPECT_EQ(show(read.values.at(place)), show(values[place])) << property->name;
    }
    if (const auto* planted = argument_in<Planted>(values)) {
      EXPECT_EQ(argument_in<Planted>(read.values)->stacking, planted->stacking);
    }
  }
}

TEST(SavedFailure, HoldsALongSequenceInASmallFileWithAnyLineEnds) {
  const TemporaryFolder folder;
  Sequence sequence{std::vector<Puzzle>(65'536), {{{7}}}};
  sequence.earlier.front() = sequence.last.puzzle;
  const fs::path file =
      save(call_independence_property(), {sequence}, sequence.last.puzzle, folder.path());
  EXPECT_LT(fs::file_size(file), 1000U);
  std::string from_windows = "\xff\xfe";
  std::string from_an_old_mac;
  for (const char letter : read_file(file)) {
    from_windows += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
    from_an_old_mac += letter == '\n' ? "\r  " : std::string(1, letter);
  }
  for (const std::string& text : {read_file(file), from_windows, from_an_old_mac}) {
    EXPECT_EQ(std::any_cast<Sequence>(read_text(text).values.at(0)).earlier, sequence.earlier);
  }
}

TEST(SavedFailure, NamesTheLineOfABadOrMissingValue) {
  for (const auto& [property, value] : {std::pair("rotation-invariance", "turns 0 1"),
                                        {"rotation-invariance", "turns 0 0 0 0 4"},
                                        {"rotation-invariance", "turns 0 0 0 0 0.5"},
                                        {"permutation-equivalence", "order 0 0 1 2 3"},
                                        {"corner-symmetry", "corner 1"},
                                        {"opening-never-hurts", "cell 125"},
                                        {"legal-route", "puzzle 01"},
                                        {"cube-symmetry", "planted 0 0 0 0 1 0 2 0 3 0"},
                                        {"call-independence", "repeats 0"},
                                        {"call-independence", "repeats 99999999"},
                                        {"rotation-invariance", ""},
                                        {"none", ""}}) {
    try {
      read_text(to_text(Puzzle{}) + "# mazecheck property " + property + "\n# mazecheck " + value);
      ADD_FAILURE() << value;
    } catch (const ParseError& error) {
      EXPECT_EQ(error.position().line, *value == '\0' ? 26 : 27) << property << ' ' << value;
    }
  }
}

TEST(SavedFailures, AreNeverOverwrittenAndWhatCannotBeReadIsNamed) {
  const TemporaryFolder folder;
  const Puzzle puzzle{{1, 2, 3}};
  const auto save_again = [&] { return save(agreement_property(), {}, puzzle, folder.path()); };
  const fs::path file = save_again();
  EXPECT_EQ(save_again(), file);
  write_file(file, "my notes");
  EXPECT_NE(save_again(), file);
  EXPECT_EQ(read_file(file), "my notes");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 4);

  EXPECT_EQ(load_failures(folder.path()).unreadable.size(), 1U);
  fs::create_symlink("loop.in", folder.path() / "loop.in");
  const auto [cases, unreadable] = load_failures(folder.path());
  ASSERT_EQ(cases.size(), 1U);
  EXPECT_EQ(cases[0].puzzle, puzzle);
  EXPECT_EQ(unreadable.size(), 2U);
}

TEST(AFolderOfCases, GivesEveryPuzzleWhateverItsFileIsCalledAndNamesTheOtherFiles) {
  const TemporaryFolder folder;
  const TemporaryFolder elsewhere;
  fs::create_directory(folder.path() / ".unfinished");
  fs::create_directory_symlink(elsewhere.path(), folder.path() / "linked");
  for (const char* name : {"1.in", "2.IN", "input3.txt", "linked/4.in", ".unfinished/5.in"}) {
    write_file(folder.path() / name, to_text(Puzzle{}));
  }
  write_file(folder.path() / "2.ANS", "12\r\n");
  write_file(folder.path() / "6.ans", "12\n");
  std::vector<std::string> notes;
  const std::vector<SavedCase> cases = read_cases(
      folder.path(), {.on_note = [&](const std::string& note) { notes.push_back(note); }});
  ASSERT_EQ(cases.size(), 4U);
  EXPECT_EQ(cases[1].answer, 12);
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_NE(notes[0].find("6.ans"), std::string::npos);
}

}  // namespace
}  // namespace mazecheck
