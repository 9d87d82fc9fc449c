#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "engine/cat.h"
#include "engine/errors.h"
#include "hwy/targets.h"
#include "io/read/alphabet.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

using std::string_literals::operator""s;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

auto FaultAt(int line, const std::string& cause) {
  return AllOf(StartsWith(Cat("!", line, ": ")), HasSubstr(cause));
}

TEST(Text, EveryWayToWriteOneMazeReadsAlike) {
  for (const std::string& text : {
           "001\n100\n"s,
           "001\r\n100"s,
           "001\r100\r"s,
           "\n\n001\n100\n\n\n"s,
           "  \n001\n100\n  \n"s,
           "001  \n100\t\n"s,
           "    001\n    100\n"s,
           "\t001\n\t100\n"s,
           "0 0 1\n1 0 0\n"s,
           " 0  0  1 \n 1  0  0\n"s,
           "0\u00a00\u00a01\n1\u00a00\u00a00\n"s,
           "0,0,1\n1,0,0\n"s,
           "0, 0, 1,\n1, 0, 0,\n"s,
           ",,,,\n,0,0,1,\n,1,0,0,\n,,,,\n"s,
           "0;0;1\n1;0;0\n;;\n"s,
           "0\t0\t1\n1\t0\t0\n"s,
           "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n\"\",\"\",\"\"\n"s,
           "\"001\",,\n\"100\",,\n"s,
           "0.0,0.0,1.0\n1.0,0.0,0.0\n"s,
           "0,0;0,0;1,0\n1,0;0,0;0,0\n"s,
           "0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00\n"s,
           "0E+00,0E+00,1E+00\n1E+00,0E+00,0E+00\n"s,
           "```\n001\n100\n```\n"s,
           "False False True\nTrue False False\n"s,
           "0,1,2\n0,0,1\n1,0,0\n"s,
           ",0,1,2\n0,0,0,1\n1,1,0,0\n"s,
           "2 3\n001\n100\n"s,
           "2x3\n\n0 0 1\n1 0 0\n"s,
           "2,3,\n0,0,1\n1,0,0\n"s,
           "1\n2 3\n001\n100\n"s,
           "S.#\n#.G\n"s,
           "s o x\nx o e\n"s,
           "S #\n# E\n"s,
           "S, ,#\n#, ,E\n"s,
           "S █\n█ E\n"s,
           "\xef\xbb\xbf"
           "001\n100\n"s,
           "\xff\xfe"
           "0\0"
           "0\0"
           "1\0\n\0"
           "1\0"
           "0\0"
           "0\0"s,
           "\xfe\xff\0"
           "0\0"
           "0\0"
           "1\0\n\0"
           "1\0"
           "0\0"
           "0"s,
       }) {
    EXPECT_THAT(SketchesOf(text), ElementsAre("S.#/#.E")) << text;
  }
}

TEST(Text, SeparatorsAndTitlesHoldWhenOnlyTheWallIsNamed) {
  for (const char* text : {"110\n011\n", "1 1 0\n0 1 1\n", "1,1,0\n0,1,1\n", "110 \n011 \n",
                           "2 3\n110\n011\n", "2x3\n110\n011\n", "1.0 1.0 0.0\n0.0 1.0 1.0\n"}) {
    EXPECT_THAT(SketchesOf(text, {.wall = "0"}), ElementsAre("S.#/#.E")) << text;
  }
  EXPECT_THAT(SketchesOf("Maze 1\n110\n011\n", {.wall = "0"}), ElementsAre("Maze 1=S.#/#.E"));
  EXPECT_THAT(SketchesOf("Maze 1\nS-#\n#-E\n", {.wall = "#"}), ElementsAre("Maze 1=S.#/#.E"));
  EXPECT_THAT(SketchesOf("S. #\n.. E\n", {.wall = "#", .open = ". "}), ElementsAre("S..#/...E"));
  EXPECT_THAT(SketchesOf("1.0\n1.0\n", {.wall = "0"}), ElementsAre("S/E"));
}

TEST(Text, ALineOfSpacesIsARowOnlyWhereSpaceIsOpen) {
  EXPECT_THAT(SketchesOf("   \nS# \n   \n##E\n"), ElementsAre(".../S#./.../##E"));
  EXPECT_THAT(SketchesOf("S##\n   \n##E\n"), ElementsAre("S##/.../##E"));
  EXPECT_THAT(SketchesOf("S.E\n   \nE.S\n"), ElementsAre("S.E", "E.S"));
  EXPECT_THAT(SketchesOf("S#E\n \nE#S\n"), ElementsAre("S#E", "E#S"));
  EXPECT_THAT(SketchesOf("S #\n \n# E\n"), ElementsAre(FaultAt(2, "1 cell, expected 3")));
}

TEST(Text, ASheetMayHaveARowOfSpaces) {
  EXPECT_THAT(SketchesOf(" , , \nS,#,E\n , , \n#,#,#\n"), ElementsAre(".../S#E/.../###"));
  EXPECT_THAT(SketchesOf("S,.,E\n , , \nE,.,S\n"), ElementsAre("S.E", "E.S"));
}

TEST(Text, WhatIsNoRowStaysNoRowWhenEverySymbolIsAllowed) {
  for (const char* text :
       {"0  1  2\n0  0  1\n1  0  0\n", "   0  1  2\n0  0  0  1\n1  1  0  0\n",
        "\"0\",\"1\",\"2\"\n\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n", "```\n001\n100\n```\n"}) {
    EXPECT_THAT(SketchesOf(text, {.wall = "1"}), ElementsAre("S.#/#.E")) << text;
  }
  EXPECT_THAT(SketchesOf("3 3\n   \n # \n   \n", {.wall = "#"}), ElementsAre("S../.#./..E"));
  EXPECT_THAT(SketchesOf("3 2\n.#.\n...\n", {.wall = "#"}), ElementsAre(FaultAt(1, "cols,rows")));
  EXPECT_THAT(SketchesOf("4 2\n0 0\n1 0\n0 0\n", {.wall = "1"}),
              ElementsAre(FaultAt(1, "size line")));
}

TEST(Text, AShapeMeansAMazeOnEachLine) {
  const Settings settings = {.shape = Shape{2, 2}};
  EXPECT_THAT(SketchesOf("0,0,0,0\nS#.E\n\n01\n00\n\n000\n", settings),
              ElementsAre("S./.E", "S#/.E", "S#/.E", FaultAt(7, "--shape 2,2")));
}

TEST(Text, EmptyCellsAreOpenOnlyWhenAsked) {
  EXPECT_THAT(SketchesOf("S,,#\n#,,E\n"), ElementsAre(FaultAt(1, "--open ' '")));
  EXPECT_THAT(SketchesOf("S,,#\n,,\n#,E,\n", {.open = " "}), ElementsAre("S.#/.../#E."));
  EXPECT_THAT(SketchesOf(",0,0\n0,0,\n"), ElementsAre(FaultAt(2, "indented")));
}

TEST(Text, ALineWithNoSeparatorIsNeverAnEmptyCell) {
  EXPECT_THAT(SketchesOf("S\n#,,E", {.open = " "}), ElementsAre(FaultAt(2, "expected 1")));
  EXPECT_THAT(SketchesOf("S\n#,,E\n\r\nS E\n", {.open = " "}),
              ElementsAre(FaultAt(2, "expected 1"), "S.E"));
}

TEST(Text, TitlesBecomeIds) {
  EXPECT_THAT(SketchesOf("Level 1\nS.E\n\n\"Two, b\",,\nE,.,S\n"),
              ElementsAre("Level 1=S.E", "Two, b=E.S"));
  EXPECT_THAT(SketchesOf("My mazes\n\nFirst\nS.E\n\nSecond\n\nE.S\n"),
              ElementsAre("First=S.E", "Second=E.S"));
  EXPECT_THAT(SketchesOf("Maze 1\nS.E\nMaze 2\nE.S\n"), ElementsAre("Maze 1=S.E", "Maze 2=E.S"));
  EXPECT_THAT(SketchesOf("Maze\n1 4\nS..E\nMore\n1 4\nE..S\n"),
              ElementsAre("Maze=S..E", "More=E..S"));
  EXPECT_THAT(SketchesOf("A small maze\n0 0 0\n"), ElementsAre("A small maze=S.E"));
  EXPECT_THAT(SketchesOf("7\nS.E\n"), ElementsAre("7=S.E"));
}

TEST(Text, ADamagedRowIsNeverATitle) {
  EXPECT_THAT(SketchesOf("00?\n000\n"), ElementsAre(FaultAt(1, "'?' at row 0, column 2")));
  EXPECT_THAT(SketchesOf("Maze\n0000\n"), ElementsAre(FaultAt(1, "'M'")));
  EXPECT_THAT(SketchesOf("00?00\n0000\n"), ElementsAre(FaultAt(1, "'?'")));
  EXPECT_THAT(SketchesOf("0 2 0\n0 0 0\n"), ElementsAre(FaultAt(1, "'2'")));
  EXPECT_THAT(SketchesOf("0,0,abc\n0,0,0\n"), ElementsAre(FaultAt(1, "'abc'")));
  EXPECT_THAT(SketchesOf("about 0,0,0\n0,0,0\n"), ElementsAre(FaultAt(1, "'about'")));
  EXPECT_THAT(SketchesOf("000 first row\n000\n"), ElementsAre(FaultAt(1, "not one symbol")));
  EXPECT_THAT(SketchesOf("S?E\n\nS.E\n"), ElementsAre(FaultAt(1, "'?'"), "S.E"));
  EXPECT_THAT(SketchesOf("abc\ndcb\n\nS.E\n"), ElementsAre(FaultAt(1, "'a'"), "S.E"));
  EXPECT_THAT(SketchesOf("S.E\n\nrubbish\n\nS.E\n"), ElementsAre("S.E", FaultAt(3, "'r'"), "S.E"));
  EXPECT_THAT(SketchesOf("00\nrubbish\n00\n"), ElementsAre(FaultAt(2, "expected 2")));
}

TEST(Text, SizeLinesSeparateMazesAndMustAgree) {
  EXPECT_THAT(SketchesOf("1 3\n000\n2 1\n0\n0\n1 1\n0\n"), ElementsAre("S.E", "S/E", "S"));
  EXPECT_THAT(SketchesOf("2 2\n0 1\n0 0\n1 2\n0 0\n"), ElementsAre("S#/.E", "SE"));
  EXPECT_THAT(SketchesOf("2 2\n0 0\n0 0\n1 1\n0\n1 3\n0 0 0\n"), ElementsAre("S./.E", "S", "S.E"));
  EXPECT_THAT(SketchesOf("1 1\n0 0\n"), ElementsAre("##/.E"));
  EXPECT_THAT(SketchesOf("3 3\n000\n1 2\n00\n"), ElementsAre(FaultAt(1, "says 3 rows of 3"), "SE"));
  EXPECT_THAT(SketchesOf("1 3\n000\n000\n1 2\n00\n"), ElementsAre(FaultAt(1, "2 rows of 3"), "SE"));
  EXPECT_THAT(SketchesOf("3 2\n000\n000\n"), ElementsAre(FaultAt(1, "--header cols,rows")));
  EXPECT_THAT(SketchesOf("1 2 5\n00\n"), ElementsAre(FaultAt(1, "--header")));
  EXPECT_THAT(SketchesOf("4 7\n\nS.E\n"), ElementsAre(FaultAt(1, "no rows"), "S.E"));
}

TEST(Text, MixturesAreNamed) {
  EXPECT_THAT(SketchesOf("S.#\n.0E\n"), ElementsAre(FaultAt(2, "'0' at row 1, column 1")));
  EXPECT_THAT(SketchesOf("S..\n. E\n"), ElementsAre(FaultAt(2, "(space)")));
  EXPECT_THAT(SketchesOf("S. \n .E\n"), ElementsAre(FaultAt(2, "--open")));
  EXPECT_THAT(SketchesOf("S.\n\xff"
                         "E\n"),
              ElementsAre(FaultAt(2, "0xFF")));
  EXPECT_THAT(SketchesOf("SX#\n  E\n"), ElementsAre(FaultAt(1, "--painted")));
}

TEST(Text, ASolvedMazeDatasetPictureIsRecognised) {
  EXPECT_THAT(SketchesOf("#####\n#SXX#\n# #X#\n# #E#\n#####\n"),
              ElementsAre("#####/#S..#/#.#.#/#.#E#/#####"));
}

TEST(Text, LimitsSpareTheNeighbours) {
  Settings settings = {.limits = {.cells = 6, .record_bytes = 10}};
  EXPECT_THAT(SketchesOf("0000\n0000\n\n00\n00000000000\n\n000000000000\n\nS.E\n", settings),
              ElementsAre(FaultAt(1, "--max-cells"), FaultAt(5, "--max-record-bytes"),
                          FaultAt(7, "--max-record-bytes"), "S.E"));
}

TEST(Text, AFileWithoutMazesSaysSo) {
  EXPECT_THAT(SketchesOf(""), ElementsAre(FaultAt(0, "empty")));
  EXPECT_THAT(SketchesOf("\n,,\n \n"), ElementsAre(FaultAt(0, "no maze")));
  EXPECT_THAT(SketchesOf("hello world\n"), ElementsAre(FaultAt(1, "no maze")));
  EXPECT_THAT(SketchesOf("\1\2\3\4\5"), ElementsAre(FaultAt(0, "not text")));
}

TEST(Text, AGoalUnderKeysIsRefusedAndNotDropped) {
  EXPECT_THAT(SketchesOf("@.a\n", {.to = Cell{0, 1}, .keys = true}),
              ElementsAre(FaultAt(1, "--keys")));
}

TEST(Text, TheFastStartsReadLikeTheGeneralPath) {
  EXPECT_THAT(SketchesOf("Maze one\n2 3\n001\n100\n2 3\n000\n110\nLast maze\nS# #\n   E\n"),
              ElementsAre("Maze one=S.#/#.E", "S../##E", "Last maze=S#.#/...E"));
  EXPECT_THAT(SketchesOf("2 3\n000\n000\n000\n"), ElementsAre(FaultAt(1, "3 rows of 3 follow")));
  EXPECT_THAT(SketchesOf("Maze\n0000\n0000\n"), ElementsAre(FaultAt(1, "'M'")));
  EXPECT_THAT(SketchesOf("000 remark\n000\n000\n"), ElementsAre(FaultAt(1, "not one symbol")));
  EXPECT_THAT(SketchesOf("0,0\n0,1\n0,0\n0;0\n0,?\n"), ElementsAre(FaultAt(5, "'?' at row 4")));
  EXPECT_THAT(SketchesOf("True False\nTrue  True\n", {.wall = "0"}), ElementsAre("S#/.E"));
}

TEST(Text, GivenSymbolsOutrankTheUsualMarks) {
  EXPECT_THAT(SketchesOf("..\nS.\n", {.wall = "S"}), ElementsAre("S./#E"));
  EXPECT_THAT(SketchesOf("xX\nxx\n", {.wall = "X", .open = "x"}), ElementsAre("S#/.E"));
  EXPECT_THROW(Alphabet({.wall = "#", .start = "#"}), UsageError);
}

TEST(Text, EverySimdTargetPacksEveryWidth) {
  std::mt19937 random(7);
  std::string text;
  std::vector<std::string> expected;
  for (int cols = 3; cols < 200; cols += cols < 70 ? 1 : 29) {
    const std::string symbols = std::array{"01", "oX", ".#", " #"}[random() % 4];
    const std::string line_end = random() % 2 == 0 ? "\n" : "\r\n";
    std::string picture;
    for (int cell = 0; cell < 4 * cols; ++cell) picture += ".#"[random() % 2];
    picture[random() % cols] = 'S';
    picture[2 * cols - 1] = 'L';
    picture[3 * cols + random() % cols] = 'E';
    expected.emplace_back();
    for (int cell = 0; cell < 4 * cols; ++cell) {
      const size_t role = std::string_view(".#").find(picture[cell]);
      text += role < 2 ? symbols[role] : picture[cell];
      if (cell > 0 && cell % cols == 0) expected.back() += '/';
      expected.back() += picture[cell];
      if (cell % cols == cols - 1) text += line_end;
    }
    text += line_end;
  }
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(SketchesOf(text), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace bitmaze
