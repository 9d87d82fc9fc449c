#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Table, ReadsMazeHardWithItsPaintedAnswer) {
  const ReadBack back = ReadAndSolve(
      "source,question,answer,rating\ndemo,S ## #  G,So##o# oG,5\ndemo,  S   G  ,ooSo  G  ,5\n");
  EXPECT_EQ(back.format, "table");
  EXPECT_THAT(back.lengths, ElementsAre("4", "4"));
  EXPECT_THAT(back.answers, ElementsAre("painted 3", "painted 3"));
}

TEST(Table, ReadsAGridInOneCellHoweverItIsSaved) {
  for (const char* text : {
           "id,maze\na,010010000\n",
           "ID;Maze\r\na;010010000\r\n;\r\n",
           "id\tgrid\na\t010010000",
           "id, maze\na, 010010000\n",
           "\"id\",\"maze\"\n\"a\",\"010010000\"\n",
           "Mazes of week 3,\n\nid,maze\na,010010000\n",
           ",id,maze\n0,a,010010000\n",
           "maze,id,\n010010000,a,0\n",
           "```csv\nid,maze\na,010010000\n```\n",
           "id,layout\na,010010000\n",
           "id,maze\na,0 1 0 0 1 0 0 0 0\n",
           "id,maze\na,\"010\n010\n000\"\n",
           "id,maze\r\na,\"010\r\n010\r\n000\r\n\"\r\n",
           "id,maze\na,\"[[0, 1, 0], [0, 1, 0], [0, 0, 0]]\"\n",
           "id,maze\na,\"['010', '010', '000']\"\n",
           "id,maze\na,\"[\"\"010\"\",\"\"010\"\",\"\"000\"\"]\"\n",
           "id,maze\na,\"[[0 1 0]\n [0 1 0]\n [0 0 0]]\"\n",
           "id,maze\na,[0 1 0 0 1 0 0 0 0]\n",
       }) {
    const ReadBack back = ReadAndSolve(text);
    EXPECT_THAT(back.lengths, ElementsAre("4")) << text;
    EXPECT_THAT(back.sizes, ElementsAre("3x3")) << text;
    EXPECT_THAT(back.ids, ElementsAre("a")) << text;
  }
}

TEST(Table, ColumnsGiveTheEndsAndTheAnswer) {
  const ReadBack pairs =
      ReadAndSolve("maze,start,goal,answer\n0000,\"(1, 0)\",[0 0],1.0\n0000,,,\n0000,top,,\n");
  EXPECT_THAT(pairs.lengths, ElementsAre("1", StartsWith("invalid:3:"), StartsWith("invalid:4:")));
  EXPECT_EQ(pairs.answers[0], "1.0");
  EXPECT_THAT(LengthsOf("maze,start_row,start_col,goal_row,goal_col\n0000,1,0,1,1\n0000,1,,1,1\n"),
              ElementsAre("1", HasSubstr("for the column")));
}

TEST(Table, OtherHeadingsThatChangeTheAnswerAreNotIgnored) {
  EXPECT_THAT(LengthsOf("maze,rows,cols\n0000,1,4\n[0 0 0 0],4,1\n"), ElementsAre("3", "3"));
  EXPECT_THAT(LengthsOf("source,maze,entrance,exit\nweb,0000,0 1,0 0\n"), ElementsAre("1"));
  EXPECT_THAT(LengthsOf("maze,Start X,Start Y\n0000,0,1\n"), ElementsAre(HasSubstr("--cells")));
}

TEST(Table, EndsAsNumPyPrintsThemAreReadOrRefused) {
  EXPECT_THAT(LengthsOf("maze,source,target\n0000,\"(np.int64(0), np.int64(0))\",[0. 1.]\n"
                        "0000,\"Point(x=0, y=0)\",\"Point(x=0, y=1)\"\n0000,0,1\n"),
              ElementsAre("1", StartsWith("invalid:3:"), StartsWith("invalid:4:")));
}

TEST(Table, AnOpenQuoteInTheFirstRowSparesTheOthers) {
  EXPECT_THAT(LengthsOf("id,maze\na,\"S..E\nb,S..E\nc,S..E\n"),
              ElementsAre(StartsWith("invalid:2:"), "2", "2"));
}

TEST(Table, FieldAndShapeSettleWhatIsInDoubt) {
  const char* const two = "maze,grid\n0000,000000000\n";
  EXPECT_THAT(LengthsOf(two), ElementsAre(HasSubstr("--field")));
  EXPECT_THAT(LengthsOf(two, {.field = "grid"}), ElementsAre("4"));
  EXPECT_THAT(LengthsOf("id,maze\na,000110\n"), ElementsAre(HasSubstr("--shape")));
  EXPECT_THAT(LengthsOf("id,maze\na,000110\n", {.shape = Shape{2, 3}}), ElementsAre("3"));
}

TEST(Table, ABadRowSparesItsNeighboursAndNamesItsLine) {
  EXPECT_THAT(LengthsOf("id,maze\n\"a\nb\",\"S.\n.E\"\nc,0000,extra\nd,\"0000\ne,0000\n"
                        "id,maze\nf,\"0000\"\ng\n"),
              ElementsAre("2", StartsWith("invalid:5:"), StartsWith("invalid:6:"), "2", "2",
                          StartsWith("invalid:10:")));
}

TEST(Table, ALaterHeaderGivesTheOrderOfTheColumnsUnderIt) {
  const ReadBack back = ReadAndSolve(
      "id,maze,start,goal\na,0000,0 0,0 1\n\xEF\xBB\xBF"
      "goal,start,seed,grid,id\n1 1,0 0,7,0000,b\n"
      "id,maze,start,goal\nmaze,0000,1 1,1 1\n");
  EXPECT_THAT(back.lengths, ElementsAre("1", "2", "0"));
  EXPECT_THAT(back.ids, ElementsAre("a", "b", "maze"));
  EXPECT_THAT(LengthsOf("question,answer\nS..E,2\nanswer,question\n1,SE..\n"),
              ElementsAre("2", "1"));
}

TEST(Table, ARowThatHoldsHeadingsIsStillARow) {
  EXPECT_THAT(LengthsOf("name,kind,maze\nmaze,grid,S..E\n"), ElementsAre("2"));
  EXPECT_THAT(LengthsOf("source,question,answer\nsource,S..E,answer\n"), ElementsAre("2"));
}

TEST(Table, StrayQuotesDoNotJoinLines) {
  EXPECT_THAT(LengthsOf("id,maze\na,0000\nb\",\"0\nc\",\"0\nd\",\"0\ne\",0000\n"),
              ElementsAre("2", StartsWith("invalid:3:"), StartsWith("invalid:4:"),
                          StartsWith("invalid:5:")));
}

TEST(Table, ARowOfDataIsNeverTakenForTheHeader) {
  for (const char* text : {"m0,000000000\nm1,000000000\n", "m0,0000q0000\nm1,000000000\n"}) {
    EXPECT_THAT(LengthsOf(text), ElementsAre(HasSubstr("no header"))) << text;
  }
}

TEST(Table, LeavesSheetsAndTitledGridsToText) {
  for (const char* text : {"0,0\n1,0\n", "maze\n00\n10\n", "Maze,\n0,0\n1,0\n", "S,.\n#,E\n"}) {
    const ReadBack back = ReadAndSolve(text);
    EXPECT_NE(back.format, "table") << text;
    EXPECT_THAT(back.lengths, ElementsAre("2")) << text;
  }
}

}  // namespace
}  // namespace bitmaze
