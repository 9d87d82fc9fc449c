// The rules about corners, frames and wide cells, which hold in every format.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "absl/strings/str_replace.h"
#include "tests/io/reading/fault_at.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;

constexpr char kFramed[] = "# ###\n#   #\n### #\n#   #\n# ###\n";
constexpr char kBetweenGaps[] = "#S###/#...#/###.#/#...#/#E###";

TEST(Ends, ARouteThroughTheOnesPutsTheWallInDoubt) {
  const char* const text = "110\n010\n011\n";
  EXPECT_THAT(SketchesOf(text),
              ElementsAre(testing::AllOf(FaultAt(1, "--wall 0"), FaultAt(1, "--ends corners"))));
  EXPECT_THAT(SketchesOf(text, {.wall = "0"}), ElementsAre("S.#/#.#/#.E"));
  EXPECT_THAT(SketchesOf(text, {.wall = "1"}), ElementsAre("##./.#./.##"));
  EXPECT_THAT(SketchesOf(text, {.ends = Ends::kCorners}), ElementsAre("##./.#./.##"));
  EXPECT_THAT(SketchesOf("10\n01\n"), ElementsAre("#./.#"));
  EXPECT_THAT(SketchesOf("10\n01\n", {.moves = Moves::kEight}),
              ElementsAre(FaultAt(1, "--wall 0")));
  EXPECT_THAT(SketchesOf("Start: 0,1 Goal: 1,1\n010\n010\n"), ElementsAre(FaultAt(1, "--wall 1")));
}

TEST(Ends, RandomGridsOfDigitsAreNotInDoubt) {
  std::mt19937 random(3);
  std::string text;
  for (int cell = 1; cell <= 2000 * 256; ++cell) {
    text += random() % 4 == 0 ? '1' : '0';
    text.append(cell % 256 == 0 ? 2 : cell % 16 == 0 ? 1 : 0, '\n');
  }
  EXPECT_THAT(
      SketchesOf(text),
      testing::AllOf(testing::SizeIs(2000), testing::Each(testing::Not(testing::StartsWith("!")))));
}

TEST(Ends, TwoGapsInAFrameAreTheEndsWhereSpaceIsOpen) {
  EXPECT_THAT(SketchesOf(kFramed), ElementsAre(kBetweenGaps));
  EXPECT_THAT(SketchesOf("###\n   \n###\n"), ElementsAre("###/S.E/###"));
  EXPECT_THAT(SketchesOf(kFramed, {.to = Cell{1, 3}}),
              ElementsAre("#S###/#..E#/###.#/#...#/#.###"));
  EXPECT_THAT(SketchesOf(kFramed, {.ends = Ends::kCorners}),
              ElementsAre("#.###/#...#/###.#/#...#/#.###"));
}

TEST(Ends, AnyOtherFrameIsRefused) {
  for (const auto& [open, wall] : {std::pair(".", "#"), {"0", "1"}}) {
    const std::string text = absl::StrReplaceAll(kFramed, {{" ", open}, {"#", wall}});
    EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "--ends gaps")));
    EXPECT_THAT(SketchesOf(text, {.from = Cell{0, 1}}), ElementsAre(FaultAt(1, "--ends gaps")));
    EXPECT_THAT(SketchesOf(text, {.ends = Ends::kGaps}), ElementsAre(kBetweenGaps));
    EXPECT_THAT(SketchesOf(text, {.from = Cell{0, 1}, .to = Cell{4, 1}}),
                ElementsAre(kBetweenGaps));
  }
  for (const char* text :
       {"#####\n#   #\n### #\n#   #\n#####\n", "# ###\n#    \n### #\n#   #\n# ###\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "--from")));
    EXPECT_THAT(SketchesOf(text, {.ends = Ends::kGaps}), ElementsAre(FaultAt(1, "just two")));
  }
  EXPECT_THAT(SketchesOf("####\n#..#\n####\n"), ElementsAre("####/#..#/####"));
}

TEST(Ends, AMarginIsNoWayRoundAFrame) {
  EXPECT_THAT(SketchesOf("  # ###\n  #   #\n  ### #\n  #   #\n  # ###\n"),
              ElementsAre(kBetweenGaps));
  EXPECT_THAT(SketchesOf("#S###  \n#   #\n### #\n#   #\n#E###\n"), ElementsAre(kBetweenGaps));
  EXPECT_THAT(SketchesOf("   S\n  # ###\n  #   #\n  ### #\n     E\n"),
              ElementsAre("#S###/#.###/#...#/###.#/###E#"));
  EXPECT_THAT(SketchesOf("3 6\n #####\n S   E\n #####\n"), ElementsAre("######/#S...E/######"));
  // An end out in the open makes the frame a room in a field.
  EXPECT_THAT(SketchesOf("S  #####\n     E #\n   #####\n"),
              ElementsAre("S..#####/.....E.#/...#####"));
}

TEST(WideCells, AreRefusedUntilTheirSizeIsGiven) {
  const std::string marked = "#####\n#S#E#\n#   #\n#####\n";
  for (const char* wall : {"##", "██"}) {
    const std::string wide =
        absl::StrReplaceAll(marked, {{"#", wall}, {" ", "  "}, {"S", "S "}, {"E", "EE"}});
    EXPECT_THAT(SketchesOf(wide), ElementsAre(FaultAt(1, "--cell-size 1x2")));
    EXPECT_THAT(SketchesOf(wide, {.cell_size = Shape{1, 2}}),
                ElementsAre("#####/#S#E#/#...#/#####"));
    EXPECT_THAT(SketchesOf(wide, {.cell_size = Shape{2, 2}}),
                ElementsAre(FaultAt(1, "whole cells")));
  }
  std::string dotted = "S.";
  for (int row = 0; row < 8; ++row) dotted += row % 2 == 0 ? "##..##....\n" : "..##..##..##\n..";
  dotted += "........E.\n";
  EXPECT_THAT(SketchesOf(dotted), ElementsAre(FaultAt(1, "--cell-size")));
  EXPECT_THAT(SketchesOf(dotted, {.cell_size = Shape{1, 1}}),
              ElementsAre(testing::StartsWith("S.##..##")));
  EXPECT_THAT(SketchesOf("S.##\n..E.\n"), ElementsAre("S.##/..E."));
}

}  // namespace
}  // namespace bitmaze
