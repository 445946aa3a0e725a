#include "fuzz/mutator.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "base/files.hpp"
#include "fuzz/input.hpp"
#include "props/puzzles/edits.hpp"

namespace mazecheck::fuzz {
namespace {

TEST(FuzzInput, OpensOneCellAByte) {
  const std::array<std::uint8_t, 4> bytes{0, 26, 124, 125 + 26};
  EXPECT_EQ(decode(bytes).cells, (Puzzle{{1, 2, 0, 0, 1 << 24}}));
}

TEST(FuzzInput, CarriesItsVariationWithoutChangingItsCells) {
  const Input input{{{6, 0, 1, 0, 1 << 24}}, 5U << 17 | 119U << 10 | 0b11'00'10'00'01};
  const Input read = decode(encode(input));
  EXPECT_EQ(read.cells, input.cells);
  EXPECT_EQ(read.turns(), (Turns{{1, 0, 2, 0, 3}}));
  EXPECT_EQ(read.order(), (Order{{4, 3, 2, 1, 0}}));
  EXPECT_EQ(Cell(read.corner()), (Cell{4, 0, 4}));
}

// Stored inputs rely on these values.
TEST(FuzzInput, WithoutBitsTakesItsOtherValuesFromItsHash) {
  const Input input = decode(std::array<std::uint8_t, 5>{0, 26, 52, 78, 124});
  EXPECT_EQ(input.turns(), (Turns{{1, 3, 2, 0, 2}}));
  EXPECT_EQ(input.order(), (Order{{4, 0, 1, 3, 2}}));
  EXPECT_EQ(Cell(input.corner()), (Cell{4, 0, 0}));
  EXPECT_EQ(input.pick(120), 59U);
}

// A line of meanings.txt has an input of the first release, and what it meant then: the cells, the
// turns, the order, the corner and `pick(4096)`.
TEST(FuzzInput, StillMeansWhatItDidWhenItWasStored) {
  const std::string folder = MAZECHECK_ROOT "/fuzz/test/stored/";
  std::ifstream meanings(folder + "meanings.txt");
  int count = 0;
  for (std::string file, meaning; meanings >> file >> std::ws && getline(meanings, meaning);
       ++count) {
    const std::string bytes = read_file(folder + file);
    const Input input = decode(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    EXPECT_EQ(fmt::format("{} {} {} {} {}", to_digits(input.cells), fmt::join(input.turns(), ""),
                          fmt::join(input.order(), ""), input.corner().index(), input.pick(4096)),
              meaning);
  }
  EXPECT_EQ(count, 8);
}

TEST(Mutator, MakesEqualAndSymmetricPlatesWithoutCuttingTheRoute) {
  Random random(1);
  const Cube start = {{0b10000'10000'10000'10000'11111, 3 << 23, 7 << 22, 15 << 21, 31 << 20}};
  int equal = 0;
  int symmetric = 0;
  for (int count = 0; count < 2000; ++count) {
    const Cube cube = mutated_cube(start, random);
    if (overlaid(cube, start) != cube) continue;
    equal += cube.plates[0] == cube.plates[1] ? 1 : 0;
    symmetric += cube.plates[0] == turned(cube.plates[0], 2) ? 1 : 0;
  }
  EXPECT_GE(equal, 10);
  EXPECT_GE(symmetric, 10);
}

TEST(Mutator, FlipsTurnsSwapsAndCopiesWithinThePlates) {
  Random random(1);
  const Puzzle start = random_puzzle(random, 50);  // Its best route is quick to find.
  std::set<Puzzle> made;
  for (int count = 0; count < 20000; ++count) made.insert(mutated(start, random));
  const auto [a, b, c, d, e] = start.plates;
  EXPECT_TRUE(made.contains({{a ^ 1, b, c, d, e}}));
  EXPECT_TRUE(made.contains({{turned(a, 1), b, c, d, e}}));
  EXPECT_TRUE(made.contains({{b, a, c, d, e}}));
  EXPECT_TRUE(made.contains({{a, a, c, d, e}}));
  for (const Puzzle& puzzle : made) ASSERT_LE(std::ranges::max(puzzle.plates), full_plate);
}

TEST(Mutator, CrossesEveryChoiceOfPlates) {
  Random random(1);
  std::set<Puzzle> made;
  for (int count = 0; count < 500; ++count) {
    made.insert(crossed({{1, 1, 1, 1, 1}}, {{2, 2, 2, 2, 2}}, random));
  }
  EXPECT_EQ(made.size(), 32U);
}

}  // namespace
}  // namespace mazecheck::fuzz
