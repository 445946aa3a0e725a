#include "props/failures/files.hpp"

#include <gtest/gtest.h>

#include "base/files.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

Failure failure_of(const char* property, const Case& given, const Puzzle& wrong) {
  return {.property = &property_named(property),
          .given = given,
          .calls = {{.puzzle = wrong}},
          .wrong_call = 0};
}

TEST(SavedFailure, KeepsEveryValueThatItsPropertyTakes) {
  const TemporaryFolder folder;
  Random random(1);
  for (const Property& property : properties()) {
    Case given = random_case(random_puzzle(random, 30), Random(random.next()));
    given.planted = random_stacking(random);
    const Puzzle wrong = property.takes.turns ? mirrored(given.puzzle) : given.puzzle;
    const fs::path file =
        saved(failure_of(property.name.c_str(), given, wrong), folder.path()).file;
    const SavedCase read = read_cases(file).at(0);
    EXPECT_EQ(read_puzzle_file(file), std::vector{wrong});
    EXPECT_EQ(read.answer, no_route);
    if (property.name == "agreement") {
      EXPECT_EQ(read_file(file), to_text(wrong));
      continue;
    }
    const auto [sparse, planted, turns, order, corner, cell, earlier] = property.takes;
    EXPECT_EQ(read.property, &property);
    EXPECT_EQ(read.given.puzzle, given.puzzle);
    EXPECT_TRUE((!planted || read.given.planted == given.planted) &&
                (!turns || read.given.turns == given.turns) &&
                (!order || read.given.order == given.order) &&
                (!corner || read.given.corner == given.corner) &&
                (!cell || read.given.cell == given.cell))
        << property.name;
  }
}

TEST(SavedFailure, HoldsALongSequenceInASmallFileWithAnyLineEnds) {
  const TemporaryFolder folder;
  Case given{.puzzle = {{7}}};
  given.earlier.assign(65'536, Puzzle{});
  given.earlier.front() = given.puzzle;
  const fs::path file =
      saved(failure_of("call-independence", given, given.puzzle), folder.path()).file;
  EXPECT_LT(fs::file_size(file), 1000U);
  std::string from_windows = "\xff\xfe";
  for (const char letter : read_file(file)) {
    from_windows += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
  }
  write_file(folder.path() / "windows.in", from_windows);
  for (const SavedCase& read : read_cases(folder.path())) {
    EXPECT_EQ(read.given.earlier, given.earlier) << read.file;
  }
}

TEST(SavedFailure, NamesTheLineOfABadValue) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "a.in";
  for (const char* value :
       {"turns 0 1", "turns 0 0 0 0 4", "order 0 0 1 2 3", "corner 1", "cell 125", "puzzle 01",
        "planted 0 0 0 0 1 0 2 0 3 0", "repeats 0", "repeats 99999999", "property none"}) {
    write_file(file, to_text(Puzzle{}) + "# mazecheck property legal-route\n# mazecheck " + value);
    try {
      (void)read_cases(file);
      ADD_FAILURE() << value;
    } catch (const ParseError& error) {
      EXPECT_EQ(error.position().line, 27) << value;
    }
  }
}

TEST(Store, NeverOverwritesAndPassesOverWhatItCannotRead) {
  const TemporaryFolder folder;
  const Puzzle puzzle{{1, 2, 3}};
  const auto save = [&] {
    return saved(failure_of("agreement", {puzzle}, puzzle), folder.path()).file;
  };
  const fs::path file = save();
  EXPECT_EQ(save(), file);
  write_file(file, "my notes");
  EXPECT_NE(save(), file);
  EXPECT_EQ(read_file(file), "my notes");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 4);

  EXPECT_EQ(load_failures(folder.path()).unreadable.size(), 1U);
  fs::create_symlink("loop.in", folder.path() / "loop.in");
  const auto [cases, unreadable] = load_failures(folder.path());
  ASSERT_EQ(cases.size(), 1U);
  EXPECT_EQ(cases[0].puzzle, puzzle);
  EXPECT_EQ(unreadable.size(), 2U);
}

}  // namespace
}  // namespace mazecheck
