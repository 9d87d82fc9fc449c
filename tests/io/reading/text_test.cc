#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/cat.h"
#include "tests/io/reading/fault_at.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

using std::string_literals::operator""s;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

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
  EXPECT_THAT(SketchesOf("S #\n \n# E\n"), ElementsAre("S.#/.../#.E"));
  EXPECT_THAT(SketchesOf(" \nS#E\n # \n \n"), ElementsAre("S#E/.#."));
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
              ElementsAre(FaultAt(1, "stated size")));
}

TEST(Text, AShapeMeansAMazeOnEachLine) {
  const Settings settings = {.shape = Shape{2, 2}};
  EXPECT_THAT(SketchesOf("0,0,0,0\nS#.E\n\n01\n00\n\n000\n", settings),
              ElementsAre("S./.E", "S#/.E", "S#/.E", FaultAt(7, "--shape 2,2")));
}

TEST(Text, EmptyCellsAreOpenOnlyWhenAsked) {
  EXPECT_THAT(SketchesOf("S,,#\n#,,E\n"), ElementsAre(FaultAt(1, "--open ' '")));
  EXPECT_THAT(SketchesOf("S,,#\n,,\n#,E,\n", {.open = " "}), ElementsAre("S.#/.../#E."));
  EXPECT_THAT(SketchesOf(",0,0\n0,0,\n"), ElementsAre(FaultAt(1, "row 0, column 0 is empty")));
  EXPECT_THAT(SketchesOf("0,0,0\n,0,0\n"), ElementsAre(FaultAt(2, "row 1, column 0 is empty")));
  EXPECT_THAT(SketchesOf("000\n 000\n"), ElementsAre(FaultAt(2, "indented")));
}

TEST(Text, WhereEmptyCellsAreOpenASheetKeepsItsRectangle) {
  const Settings settings = {.open = " "};
  EXPECT_THAT(SketchesOf(",1,\n,,\n1,1,\n", settings), ElementsAre("S#./.../##E"));
  EXPECT_THAT(SketchesOf("S,#,E\n,,\n", settings), ElementsAre("S#E/..."));
  EXPECT_THAT(SketchesOf(",,\nS,#,E\n", settings), ElementsAre(".../S#E"));
  EXPECT_THAT(SketchesOf("S,#,,\n,#,,\n,,,\n,#,E,\n", settings),
              ElementsAre("S#../.#../..../.#E."));
  EXPECT_THAT(SketchesOf("S\t#\t\r\n\t\t\r\n#\tE\t\r\n", settings), ElementsAre("S#./.../#E."));
  EXPECT_THAT(SketchesOf("S\n#,,E\n\r\nS E\n", settings), ElementsAre("S../#.E", "S.E"));
}

TEST(Text, AnEmptyLineEndsTheRowsUnlessItIsATrimmedOne) {
  EXPECT_THAT(SketchesOf("```text\nS.E\n```\nE.S\n;;\nS#E\n"), ElementsAre("S.E", "E.S", "S#E"));
  EXPECT_THAT(SketchesOf("3 3\nS #\n\n# E\n1 3\nS E\n"), ElementsAre("S.#/.../#.E", "S.E"));
  EXPECT_THAT(SketchesOf("2 3\n\nS E\n"), ElementsAre(".../S.E"));
  EXPECT_THAT(SketchesOf("1 3\n\nS E\n"), ElementsAre("S.E"));
  EXPECT_THAT(SketchesOf("3 3\nS.#\n\n#.E\n"),
              ElementsAre(FaultAt(1, "stated size"), FaultAt(4, "no start")));
}

TEST(Text, TrimmedRowsAreOpenToTheRight) {
  EXPECT_THAT(SketchesOf("S#\n # E\n#\n"), ElementsAre("S#../.#.E/#..."));
  EXPECT_THAT(SketchesOf("2 4\nS #\n E\n"), ElementsAre("S.#./.E.."));
  EXPECT_THAT(SketchesOf("S X\nXE\n"), ElementsAre("S.#/#E."));
  EXPECT_THAT(SketchesOf("S##\n#E\n"), ElementsAre(FaultAt(2, "2 cells, expected 3")));
}

TEST(Text, SpacesSeparateWhereAnyRowHasAnotherOpenSymbol) {
  std::string text;
  std::string picture;
  for (int row = 0; row < 100; ++row) {
    text += "# # #\n";
    picture += "###/";
  }
  EXPECT_THAT(SketchesOf(text + "S . E\n"), ElementsAre(picture + "S.E"));
  EXPECT_THAT(SketchesOf("S # #\n# # E\n"), ElementsAre("S.#.#/#.#.E"));
  EXPECT_THAT(SketchesOf("S F F\nH F G\n", {.wall = "H"}), ElementsAre("S../#.E"));
  EXPECT_THAT(SketchesOf("1     1\n111 111\n", {.wall = "1"}), ElementsAre(FaultAt(2, "'111'")));
}

TEST(Text, NamedEndsStandAboveOrBelowTheRows) {
  for (const char* text :
       {"Start: 1,0\nGoal: 0,2\n000\n000\n", "start = (1, 0), end = (0, 2)\n\n0 0 0\n0 0 0\n",
        "2 3\nStart position: [1, 0]  Exit 0 2\n000\n000\n", "000\n000\nStart: 1,0\nGoal: 0,2\n",
        "000\n000\n\nStart: 1,0\nGoal: 0,2\n", "Start: 1,0\n..E\nS..\n"}) {
    EXPECT_THAT(SketchesOf(Cat(text, "\n00\n00\n")), ElementsAre("..E/S..", "S./.E")) << text;
  }
  EXPECT_THAT(SketchesOf("Start: 1,2 Goal: 3,1\n000\n000\n", {.cells = CellStyle{true, 1}}),
              ElementsAre("..E/S.."));
  EXPECT_THAT(SketchesOf("Start: 0,1\nS.E\n"), ElementsAre(FaultAt(1, "marked at 0,0")));
  EXPECT_THAT(SketchesOf("Start: 0,1\n000\n"), ElementsAre(FaultAt(1, "no goal")));
  EXPECT_THAT(SketchesOf("Start: x=1, y=0\n000\n000\n"), ElementsAre(FaultAt(1, "--from")));
  EXPECT_THAT(SketchesOf("Inicio: (1, 0)\n000\n000\n"), ElementsAre(FaultAt(1, "\"Inicio\"")));
  EXPECT_THAT(SketchesOf("Made on May 2, 2024\n000\n"), ElementsAre("Made on May 2, 2024=S.E"));
}

TEST(Text, OtherNumbersBesideTheRowsAreUsedOrRefused) {
  for (const char* text :
       {"2 3\n2 1\n1 3\n...\n...\n", "2 3\n0 0 0\n0 0 0\n2 1\n1 3\n", "000\n000\n\n2 1\n1 3\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre(HasSubstr("--cells"))) << text;
    EXPECT_THAT(SketchesOf(text, {.cells = CellStyle{false, 1}}), ElementsAre("..E/S..")) << text;
    EXPECT_THAT(SketchesOf(text, {.from = Cell{0, 1}, .to = Cell{1, 1}}), ElementsAre(".S./.E."))
        << text;
  }
  EXPECT_THAT(SketchesOf("1 3\n010\n0 2\n1 3\n000\n"), ElementsAre(FaultAt(3, "--from"), "S.E"));
  EXPECT_THAT(SketchesOf("1 3\n010\n2\n"), ElementsAre(FaultAt(3, "--break 2")));
  EXPECT_THAT(SketchesOf("Rows: 3\nCols: 3\n000\n000\n"), ElementsAre(FaultAt(1, "3 rows of 3")));
  EXPECT_THAT(SketchesOf("Size: 3x2\n000\n000\n"), ElementsAre("Size: 3x2=S../..E"));
}

TEST(Text, ALoneNumberIsASideACountOrAnId) {
  EXPECT_THAT(SketchesOf("2\n0 1\n0 0\n3\n000\n010\n000\n0\n"),
              ElementsAre("2=S#/.E", "3=S../.#./..E"));
  EXPECT_THAT(SketchesOf("2\n1 3\n000\n1 2\n00\n0 0\n"), ElementsAre("S.E", "SE"));
  EXPECT_THAT(SketchesOf("1\n1 1\n0\n"), ElementsAre("S"));
  EXPECT_THAT(SketchesOf("2\n\n11\n01\n\n111\n", {.wall = "0"}), ElementsAre("2=S./#E", "S.E"));
  EXPECT_THAT(SketchesOf("3\n000\n000\n"), ElementsAre(FaultAt(1, "states a square")));
  EXPECT_THAT(SketchesOf("10\n000\n000\n"), ElementsAre(FaultAt(1, "neither")));
  EXPECT_THAT(SketchesOf("10\n\n000\n"), ElementsAre("#E", "S.E"));
  std::string counted = "10\n";
  std::string numbered;
  for (int id = 1; id <= 10; ++id) {
    counted += "\n000\n000\n";
    numbered += Cat(id, "\n000\n000\n");
  }
  for (const std::string& text : {counted, numbered}) {
    EXPECT_THAT(SketchesOf(text),
                AllOf(testing::SizeIs(10), testing::Each(testing::EndsWith("S../..E"))));
  }
}

TEST(Text, ASizeMayCountRooms) {
  EXPECT_THAT(SketchesOf("1 2\n#####\n#S.E#\n#####\n"), ElementsAre("#####/#S.E#/#####"));
  EXPECT_THAT(SketchesOf("1 2\n.....\n#S.E#\n#####\n"), ElementsAre(FaultAt(1, "stated size")));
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
  EXPECT_THAT(SketchesOf("Solution\n========\nS.E\n\n# Level 2\nE.S\n"),
              ElementsAre("Solution=S.E", "# Level 2=E.S"));
  EXPECT_THAT(SketchesOf("# Source: Sam\nS\t.\tE\n"), ElementsAre("# Source: Sam=S.E"));
  EXPECT_THAT(SketchesOf("迷路\nS.E\n"), ElementsAre("迷路=S.E"));
  EXPECT_THAT(SketchesOf("Map\n101\n101\n", {.wall = "0"}), ElementsAre("Map=S#./.#E"));
  EXPECT_THAT(SketchesOf("Test\nS-#-E\n", {.wall = "#"}), ElementsAre("Test=S.#.E"));
}

TEST(Text, ANumberedTitleMayGrowAsWideAsTheRows) {
  EXPECT_THAT(SketchesOf("Maze 9\nS.....E\n\nMaze 10\nS.....E\n"),
              ElementsAre("Maze 9=S.....E", "Maze 10=S.....E"));
  EXPECT_THAT(SketchesOf("Maze 99\n000\nMaze 100\n000\n"),
              ElementsAre("Maze 99=S.E", "Maze 100=S.E"));
}

TEST(Text, ATableOfOneColumnIsNotOneMaze) {
  const char* const text = "maze\n0001\n0000\n";
  EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "--field maze")));
  EXPECT_THAT(SketchesOf(text, {.format = "text"}), ElementsAre("maze=S..#/...E"));
  EXPECT_THAT(SketchesOf("Maze\nS..#\n...E\n"), ElementsAre("Maze=S..#/...E"));
}

TEST(Text, ASizedMazeOfDigitsIsNeverTheFootOfTheOneAbove) {
  for (const char* text : {"2 3\n111\n011\n\n2 3\n111\n101\n\n2 3\n110\n011\n",
                           "2 2\n1 1\n0 1\n\n3 2\n1 1\n1 0\n1 1\n\n2 2\n1 0\n1 1\n"}) {
    EXPECT_THAT(SketchesOf(text, {.wall = "0", .open = "1"}),
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::StartsWith("S"))));
  }
}

TEST(Text, ADamagedRowIsNeverATitle) {
  EXPECT_THAT(SketchesOf("00?\n000\n"), ElementsAre(FaultAt(1, "'?' at row 0, column 2")));
  EXPECT_THAT(SketchesOf("00?00\n0000\n"), ElementsAre(FaultAt(1, "'?'")));
  EXPECT_THAT(SketchesOf("0 2 0\n0 0 0\n"), ElementsAre(FaultAt(1, "'2'")));
  for (const char* text : {"about 0,0,0\n0,0,0\n", "000 first row\n000\n", "Input: 0111\n0000\n",
                           "Input: 0 1 1\n0 0 0\n", "OYOO\nOOOO\n", "S # start here\n# E\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "as much a row as a title"))) << text;
  }
  EXPECT_THAT(SketchesOf("0,0,abc\n0,0,0\n"), ElementsAre(FaultAt(1, "'abc'")));
  EXPECT_THAT(SketchesOf("FFHF\nFFFF\nFSHE\n"), ElementsAre(FaultAt(1, "'F'")));
  EXPECT_THAT(SketchesOf("0111??\n0000\n"), ElementsAre(FaultAt(1, "'?'")));
  EXPECT_THAT(SketchesOf("First\nOOOO\nOYOO\nOOOO\n"), ElementsAre(FaultAt(3, "'Y'")));
  EXPECT_THAT(SketchesOf("01234\n01000\n", {.wall = "1"}),
              ElementsAre(FaultAt(1, "number the columns")));
  EXPECT_THAT(SketchesOf("S?E\n\nS.E\n"), ElementsAre(FaultAt(1, "'?'"), "S.E"));
  EXPECT_THAT(SketchesOf("abc\ndcb\n\nS.E\n"), ElementsAre(FaultAt(1, "'a'"), "S.E"));
  EXPECT_THAT(SketchesOf("SHG\n\nS.E\n"), ElementsAre(FaultAt(1, "'H'"), "S.E"));
  EXPECT_THAT(SketchesOf("00\nrubbish\n00\n"), ElementsAre(FaultAt(2, "expected 2")));
}

TEST(Text, SizeLinesSeparateMazesAndMustAgree) {
  EXPECT_THAT(SketchesOf("1 3\n000\n2 1\n0\n0\n1 1\n0\n"), ElementsAre("S.E", "S/E", "S"));
  EXPECT_THAT(SketchesOf("2 2\n0 1\n0 0\n1 2\n0 0\n"), ElementsAre("S#/.E", "SE"));
  EXPECT_THAT(SketchesOf("2 2\n0 0\n0 0\n1 1\n0\n1 3\n0 0 0\n"), ElementsAre("S./.E", "S", "S.E"));
  EXPECT_THAT(SketchesOf("1 1\n0 0\n"), ElementsAre("##/.E"));
  EXPECT_THAT(SketchesOf("3 3\n000\n1 2\n00\n"), ElementsAre(FaultAt(1, "is 3 rows of 3"), "SE"));
  EXPECT_THAT(SketchesOf("1 3\n000\n000\n1 2\n00\n"), ElementsAre(FaultAt(1, "2 rows of 3"), "SE"));
  EXPECT_THAT(SketchesOf("3 2\n000\n000\n"), ElementsAre(FaultAt(1, "--header cols,rows")));
  EXPECT_THAT(SketchesOf("1 2 5\n00\n"), ElementsAre(FaultAt(1, "--header")));
  EXPECT_THAT(SketchesOf("4 7\n\n1 3\nS.E\n"), ElementsAre(FaultAt(1, "no rows"), "S.E"));
}

TEST(Text, LimitsSpareTheNeighbours) {
  Settings settings = {.limits = {.cells = 6, .record_bytes = 10}};
  EXPECT_THAT(SketchesOf("0000\n0000\n\n00\n00000000000\n\n000000000000\n\nS.E\n", settings),
              ElementsAre(FaultAt(1, "--max-cells"), FaultAt(5, "--max-record-bytes"),
                          FaultAt(7, "--max-record-bytes"), "S.E"));
}

TEST(Text, TheLargestStatedWidthIsALimit) {
  EXPECT_THAT(SketchesOf("2 9223372036854775807\nS #\n# E\n\nS.E\n"),
              ElementsAre(FaultAt(1, "--max-cells"), "S.E"));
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

TEST(Text, AMazeLikeTheOneBeforeReadsAsItWouldAlone) {
  const std::string first = "S.#.\n.#..\n#..E\n\n";
  for (const char* next : {".#S.\n#...\nE..#\n", "S.#.\n.#L.\n#..E\n", "S.#.\n.#S.\n#..E\n",
                           "..#.\n.#..\n#...\n", "SOXO\nOXOO\nXOOE\n", "S.#.\n.#?.\n#..E\n",
                           "S.#.\n.#\n.\n#..E\n", "S.#.\n.#..\n#..E\n\nStart: 0,1\n"}) {
    const auto without_line = [](const std::string& sketch) {
      return sketch.substr(sketch.find(':') + 1);
    };
    const std::vector<std::string> sketches = SketchesOf(Cat(first, first, next, "\n", first));
    ASSERT_EQ(sketches.size(), 4) << next;
    EXPECT_EQ(without_line(sketches[2]), without_line(SketchesOf(next).at(0)));
    EXPECT_EQ(sketches[1], "S.#./.#../#..E");
    EXPECT_EQ(sketches[3], sketches[1]);
  }
  EXPECT_THAT(SketchesOf(Cat(first, first, first, "S?E.\n")).back(), FaultAt(13, "'?'"));
}

TEST(Text, TheFastStartsReadLikeTheGeneralPath) {
  EXPECT_THAT(SketchesOf("Maze one\n2 3\n001\n100\n2 3\n000\n110\nLast maze\nS# #\n   E\n"),
              ElementsAre("Maze one=S.#/#.E", "S../##E", "Last maze=S#.#/...E"));
  EXPECT_THAT(SketchesOf("2 3\n000\n000\n000\n"), ElementsAre(FaultAt(1, "has 3 rows of 3")));
  EXPECT_THAT(SketchesOf("000 remark\n000\n000\n"), ElementsAre(FaultAt(1, "as much a row")));
  EXPECT_THAT(SketchesOf("0,0\n0,1\n0,0\n0;0\n0,?\n"), ElementsAre(FaultAt(5, "'?' at row 4")));
  EXPECT_THAT(SketchesOf("True False\nTrue  True\n", {.wall = "0"}), ElementsAre("S#/.E"));
}

}  // namespace
}  // namespace bitmaze
