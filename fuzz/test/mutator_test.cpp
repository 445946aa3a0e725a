#include "fuzz/mutator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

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
  EXPECT_EQ(read.given().turns, (Turns{{1, 0, 2, 0, 3}}));
  EXPECT_EQ(read.given().order, (Order{{4, 3, 2, 1, 0}}));
  EXPECT_EQ(Cell(read.given().corner), (Cell{4, 0, 4}));
}

// Release 1.0.0 drew each property's turns, order or cell from a fresh generator, seeded by the
// puzzle's hash.
TEST(FuzzInput, OfTheFirstReleaseKeepsItsVariation) {
  const Input input = decode(std::array<std::uint8_t, 5>{0, 26, 52, 78, 124});
  std::array<Random, 3> random{Random(hash_of(input.cells)), Random(hash_of(input.cells)),
                               Random(hash_of(input.cells))};
  Puzzle with_turns = input.cells;
  for (Plate& plate : with_turns.plates) plate = turned(plate, random[0].below(turn_count));
  Puzzle shuffled = input.cells;
  random[1].shuffle(shuffled.plates);
  EXPECT_EQ(turned(input.cells, input.given().turns), with_turns);
  EXPECT_EQ(reordered(input.cells, input.given().order), shuffled);
  EXPECT_EQ(input.pick(120), static_cast<unsigned>(random[2].below(120)));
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
  const Puzzle start = random_puzzle(random, 30);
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
