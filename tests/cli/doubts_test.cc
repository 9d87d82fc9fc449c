// Inputs whose plain reading would give a wrong number. Each is read rightly, or refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::HasSubstr;

// The length of the first maze, or its fault.
std::string FirstOutcome(const std::string& text, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"solve", "-", "--columns", "length,error"});
  const Ran ran = RunCli(options, text);
  return ran.Column("length").at(0) + ran.Column("error").at(0);
}

const std::string kRing = "00000\n01110\n00000\n";
const std::string kRingList = "[[0,0,0,0,0],[0,1,1,1,0],[0,0,0,0,0]]";

TEST(Doubts, SpacesThatLayTheTextOutAreNoFloor) {
  const std::string indented = "  S     #\n  ##### #\n  E     #\n  #######\n";
  EXPECT_THAT(FirstOutcome(indented), HasSubstr("may be an indent"));
  EXPECT_EQ(FirstOutcome(indented, {"--wall", "#", "--open", " "}), "4");
  EXPECT_THAT(FirstOutcome("#######\n  S    ##\n  #### ##\n  E    ##\n  #######\n"),
              HasSubstr("may be an indent"));
  EXPECT_THAT(FirstOutcome("# # # # #\n# S # E #\n#       #\n# # # # #\n"),
              HasSubstr("separate the cells"));
  EXPECT_EQ(FirstOutcome(" S# \n  # \n   E\n"), "4");
}

TEST(Doubts, ARowOfUnknownLettersIsNoTitle) {
  for (const std::string row : {".WWW.", "TTT..", "WWWWW", "abc.."}) {
    EXPECT_THAT(FirstOutcome(row + "\n.....\n.###.\n"), HasSubstr("as much a row")) << row;
  }
  EXPECT_EQ(FirstOutcome("Hard.\n.....\n.###.\n"), "5");
}

TEST(Doubts, WordsAboutTheEndsRuleOutTheCorners) {
  for (const std::string& text :
       {"Start: top right\n" + kRing, "Start:\n" + kRing, "Inicio 2 2\n" + kRing,
        kRing + "\nInicio: (2,2)\n", "[" + kRingList + ",[2,2],[0,1]]",
        "{\"maze\":" + kRingList + ",\"ends\":[2,2,0,1]}",
        "{\"maze\":" + kRingList + ",\"query\":[2,2,0,1]}",
        "{\"maze\":" + kRingList + ",\"start_0\":2,\"start_1\":2}"}) {
    EXPECT_THAT(FirstOutcome(text), HasSubstr("--ends corners")) << text;
  }
  EXPECT_THAT(FirstOutcome("{\"meta\":{\"start\":[2,2]},\"mazes\":[" + kRingList + "]}"),
              HasSubstr("beside a list"));
  EXPECT_THAT(FirstOutcome(kRing, {"--start", "@"}), HasSubstr("lacks the marks"));
}

TEST(Doubts, EverySpellingOfASizeIsUsedOrChecked) {
  for (const std::string size : {R"("size":{"width":8,"height":2})", R"("shape":[2, 8, 1])",
                                 R"("shape":[1,2,8])", R"("w":8)", R"("h":2,"w":8)"}) {
    EXPECT_EQ(FirstOutcome(R"({"maze":"0000000000000000",)" + size + "}"), "8") << size;
  }
  for (const std::string title : {"4 rows, 5 columns\n", "Maze 4x5\n"}) {
    EXPECT_THAT(FirstOutcome(title + kRing), HasSubstr("stated size")) << title;
  }
  for (const std::string title : {"3 rows, 5 columns\n", "Maze 5x3\n", "Maze 2 rows 3 cols 5\n"}) {
    EXPECT_EQ(FirstOutcome(title + kRing), "6") << title;
  }
}

TEST(Doubts, AStatedNumberOfBreaksNeedsItsOption) {
  for (const std::string& text :
       {"Break: 2\n" + kRing, "Walls to break: 2\n" + kRing, "[" + kRingList + ",2]",
        "{\"meta\":{\"k\":2},\"mazes\":[" + kRingList + "]}"}) {
    EXPECT_THAT(FirstOutcome(text), HasSubstr("--break")) << text;
    EXPECT_EQ(FirstOutcome(text, {"--break", "2"}), "6") << text;
  }
}

TEST(Doubts, HeadingsAreNoRow) {
  EXPECT_THAT(FirstOutcome("3 3 2\n0 0 0\n1 1 0\n0 0 0\n", {"--wall", "1"}), HasSubstr("--header"));
  EXPECT_THAT(FirstOutcome("1,2,3\n0,0,0\n1,1,0\n", {"--wall", "1"}), HasSubstr("number the"));
  EXPECT_EQ(FirstOutcome("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,0\n\"2\",1,1,0\n"), "3");
  EXPECT_EQ(FirstOutcome("\"V1\",\"V2\"\n0,0\n1,0\n"), "2");
}

TEST(Doubts, TheLinesAboveADrawingCount) {
  const std::string drawing = "+  +--+\n|     |\n+  +  +\n|     |\n+--+  +\n";
  EXPECT_EQ(FirstOutcome(drawing), "2");
  EXPECT_EQ(FirstOutcome("Start: 0,0\nGoal: 0,1\n" + drawing), "1");
  EXPECT_THAT(FirstOutcome("3 3\n" + drawing), HasSubstr("stated size"));
}

TEST(Doubts, AnswersThatNameTheirMazesInAnotherOrderAreRefused) {
  const Sandbox box;
  box.Write("a.txt", "SE\n");
  box.Write("b.txt", "S.E\n");
  const auto graded = [&](const std::string& answers) {
    return box.Run({"check", "a.txt", "b.txt", "--answers", "-"}, answers);
  };
  EXPECT_THAT(graded("file,length\nb.txt,2\na.txt,1\n").err, HasSubstr("another order"));
  EXPECT_THAT(graded(",length\n5,2\n3,1\n").err, HasSubstr("another order"));
  EXPECT_EQ(graded(",file,model,length\n0,a,big,1\n1,b,big,2\n").exit_code, 0);
}

TEST(Doubts, TheStoredAnswerIsNotGradedInPlaceOfAReply) {
  for (const std::string reply :
       {R"("model_output":"9")", R"("responses":["9"])", R"("meta":{"response":"9"})"}) {
    const Ran ran = RunCli({"check", "-"}, R"({"maze":["SE"],"answer":1,)" + reply + "}");
    EXPECT_THAT(ran.err, HasSubstr("--answer-field")) << reply;
  }
}

TEST(Doubts, APictureReplacesOnlyAPicture) {
  const Sandbox box;
  box.Write("m.txt", "S.#\n..E\n");
  for (const std::string maze : {"S.#\n#.E\n", "..#\n#..\n", "2 0 1\n0 0 3\n", "S.*\n*.E\n"}) {
    box.Write("other.txt", maze);
    EXPECT_EQ(box.Shell("bitmaze show -o other.txt m.txt").exit_code, 2) << maze;
    EXPECT_EQ(box.Read("other.txt"), maze);
  }
  for (const std::string output : {"p.txt", "d.txt --distances", "p.png", "p.svg"}) {
    const std::string show = "bitmaze show m.txt -o " + output;
    EXPECT_EQ(box.Shell(show + " && " + show).exit_code, 0) << output;
  }
}

}  // namespace
}  // namespace bitmaze
