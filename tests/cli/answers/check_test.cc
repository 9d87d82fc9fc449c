#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/formats/numpy/npy_header.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr std::string_view kSmallMaze = "S..\n..E\n";
constexpr std::string_view kThreeLengths = "SE\n\nS.E\n\nS..E\n";

Ran Graded(std::string_view mazes, const std::string& name, std::string_view answers,
           const Words& options = {}) {
  Sandbox box;
  box.Write("m.txt", mazes);
  box.Write(name, answers);
  Words args = {"check", "m.txt", "--answers", name};
  args.insert(args.end(), options.begin(), options.end());
  return box.Run(args);
}

// "verdict,submitted,reason" for each answer to the same maze.
Words Outcomes(std::string_view maze, const Words& answers, const Words& options = {}) {
  std::string mazes;
  std::string lines;
  for (const std::string& answer : answers) {
    mazes.append(maze).push_back('\n');
    lines += answer + "\n";
  }
  Words outcomes;
  for (const Words& row : ParseCsv(Graded(mazes, "a.txt", lines, options).out)) {
    if (row[0] != "source") outcomes.push_back(row[2] + "," + row[4] + "," + row[5]);
  }
  EXPECT_EQ(outcomes.size(), answers.size());
  return outcomes;
}

std::string ByteArray(const std::vector<int64_t>& shape, std::string digits) {
  for (char& digit : digits) digit -= '0';
  return NpyHeaderText("|u1", shape) + digits;
}

TEST(Check, ReadsAnswersAsPeopleWriteThem) {
  EXPECT_THAT(
      Outcomes(kSmallMaze,
               {"3", " 3.0 ", "RDR", "rrd", "D R\u00A0R", "D,R,R", "\"RRD\"", "**DRR**",
                "Right, right, down.", "['down', 'right', 'right']", "east -> south -> east",
                "right down right inspect", "<|down|><|right|><|right|>",
                "[[0,0],[0,1],[0,2],[1,2]]", "[(0, 0), (1, 0), (1, 1), (1, 2)]",
                "(0,0)->(0,1)->(1,1)->(1,2)", "0,0 0,1 0,2 1,2", "Soo..E", "{\"path\": \"DRR\"}"}),
      Each("optimal,3,"));
  EXPECT_THAT(Outcomes("S#E\n", {"-1", "\u22121", "\u201CNO\u201D", "infeasible",
                                 "Goal not reachable", "[]"}),
              Each("optimal,-1,"));
}

TEST(Check, GuessesNothing) {
  EXPECT_THAT(
      Outcomes(kSmallMaze, {"it takes 3, I think", "3 or 4", "None", "nan", "0x3", "[3]", "RDR?",
                            "[0,0,0,1,0,2,1,2]", "0 0 0 1 0 2 1 2", "1,234", "inspect!",
                            "[[0,0],[0,99999999999999999999]]", "\"", "\xFF\x1B[2J"}),
      Each(testing::StartsWith("illegal,,cannot be read")));
}

TEST(Check, SaysWhatIsWrong) {
  EXPECT_THAT(Outcomes("S.#\n..E\n", {"RLDRR", "RRD", "U", "DR", "4", "-1", "", "(1,1) (1,2)",
                                      "(0,0) (1,2)", "(0,0) (1,1) (1,2)", "(0,0) (-1,0)"}),
              ElementsAre("suboptimal,5,2 moves longer than the shortest",
                          "illegal,3,move 2 enters the wall at (0, 2)",
                          "illegal,1,move 1 leaves the grid from (0, 0)",
                          "incomplete,2,ends at (1, 1), which is not the goal",
                          "wrong,4,1 too long", "wrong,-1,there is a route", "missing,,no answer",
                          "illegal,,begins at (1, 1), which is not the start",
                          "illegal,,move 1 jumps from (0, 0) to (1, 2)",
                          "illegal,2,move 1 is a diagonal from (0, 0)",
                          "illegal,1,move 1 leaves the grid from (0, 0)"));
}

TEST(Check, AppliesTheRules) {
  EXPECT_THAT(Outcomes("SEL\n", {"R", "RRL"}),
              ElementsAre("incomplete,1,skips the lever at (0, 2)", "optimal,3,"));
  EXPECT_THAT(
      Outcomes("a@Ab\n", {"RR", "LRRR"}, {"--keys"}),
      ElementsAre("illegal,2,move 1 enters the door at (0, 2) without its key", "optimal,4,"));
  EXPECT_THAT(Outcomes("S##E\n.#..\n", {"RRR", "DRRRU"}, {"--break", "1"}),
              ElementsAre("illegal,3,move 2 enters the wall at (0, 2); only 1 may be broken",
                          "optimal,5,"));
  EXPECT_THAT(Outcomes("S#\n.E\n", {"down-right"}, {"--moves", "8"}), ElementsAre("optimal,1,"));
  EXPECT_THAT(Outcomes("S#\n.E\n", {"southeast"}, {"--moves", "8-strict"}),
              ElementsAre("illegal,1,move 1 cuts a corner from (0, 0) to (1, 1)"));
  EXPECT_THAT(Outcomes("S.E.S\n", {"RR", "LL"}, {"--nearest"}), Each("optimal,2,"));
  EXPECT_THAT(Outcomes(kSmallMaze, {"4", "DRR", "3"}, {"--unit", "cells"}),
              ElementsAre("optimal,4,", "optimal,4,", "wrong,3,1 too short"));
  EXPECT_THAT(
      Outcomes(kSmallMaze, {"2.41421", "2.41", "(0,0) (1,1) (1,2)", "DRR"}, {"--moves", "octile"}),
      ElementsAre("optimal,2.41421,", "optimal,2.41,", "optimal,2.41421356,",
                  "suboptimal,3.00000000,0.58578644 longer than the shortest"));
}

TEST(Check, ADiagonalIsOneMoveUnderAnyRules) {
  constexpr std::string_view kRing = "S..\n.#.\n..E\n";
  const Words cutting = {R"(["down","down-right","right"])", "down down-right right",
                         "down, down right, right",          "south southeast east",
                         "down->down_right->right",          "D DR R",
                         R"({"path": ["D", "DR", "R"]})"};
  EXPECT_THAT(Outcomes(kRing, cutting), Each("illegal,3,move 2 is a diagonal from (1, 0)"));
  EXPECT_THAT(Outcomes(kRing, cutting, {"--moves", "8"}), Each("optimal,3,"));
  EXPECT_THAT(Outcomes(kRing, {"down-down-right-right", "D-D-R-R", "DD RR", "D DRR",
                               "down down, right right", "down-->down - right -right"}),
              Each("optimal,4,"));
  EXPECT_THAT(Outcomes(kRing, {"down-down-right, right", "down down-right-right"}),
              Each(testing::StartsWith("illegal,,cannot be read")));
}

TEST(Check, APathThatRunsPastItsGoalsIsIncomplete) {
  EXPECT_THAT(Outcomes("EESE\n", {"RLLL", "LLRRR", "LLRRRL", "LL"}, {"--all-goals"}),
              ElementsAre("optimal,4,", "suboptimal,5,1 move longer than the shortest",
                          "incomplete,6,ends at (0, 2), which is not a goal",
                          "incomplete,2,skips the goal at (0, 3)"));
  EXPECT_THAT(Outcomes("SE.\n", {"RR"}, {"--all-goals"}),
              ElementsAre("incomplete,2,ends at (0, 2), which is not the goal"));
  EXPECT_THAT(Outcomes("@a.\n", {"RR"}, {"--keys"}),
              ElementsAre("suboptimal,2,1 move longer than the shortest"));
}

TEST(Check, GradesPaintedText) {
  EXPECT_THAT(Outcomes("S...\n..#.\nE...\n",
                       {"S...o.#.E...", "So..oo#.E...", "So...o#.Eo..", "S..oo.#.E...",
                        "S...o.o.E...", "So....#.E...", "S.....#.E..."}),
              ElementsAre("optimal,2,", "suboptimal,4,paints 2 cells more than a shortest path",
                          "suboptimal,4,2 moves longer than the shortest",
                          "illegal,,jumps to (0, 3), which no painted path reaches",
                          "illegal,,paints the wall at (1, 2)",
                          "incomplete,,the painted cells hold no whole route",
                          "incomplete,,no cell is painted"));
}

TEST(Check, NothingShiftsTheAnswersAfterIt) {
  for (const char* bad : {"", "\"DD", "{\"index\": 2", "sorry, path", "\xC3", "[[0,", "[", "[1]"}) {
    const Words verdicts =
        Graded(kThreeLengths, "a.txt", bad + std::string("\n2\n3")).Column("verdict");
    EXPECT_THAT(verdicts, ElementsAre(*bad == 0 ? "missing" : "illegal", "optimal", "optimal"))
        << bad;
  }
  for (const auto& [name, answers] : std::vector<std::pair<std::string, std::string>>{
           {"a.csv", "index,path\n0,\"R\n1,\"RR\"\n2,RRR\n"},
           {"a.csv", "path\n\"R\n2\n3\n"},
           {"a.csv", "index,path\n0,\"I think:\nR\"\n1,RR\n2,[[0,0],[0,1],[0,2],[0,3]]\n"},
           {"a.csv", "index,length\n0,1\n1,2\n2,3\n0,2\n1,2\n"},
           {"a.jsonl",
            "{\"index\":0,\"path\":\"R\n{\"index\":1,\"length\":2}\n{\"index\":2,"
            "\"path\":[\"right\",\"right\",\"right\"]}\n"}}) {
    EXPECT_THAT(Graded(kThreeLengths, name, answers).Column("verdict"),
                ElementsAre("illegal", "optimal", "optimal"))
        << answers;
  }
  EXPECT_THAT(Graded("S.\n.\n\nS.E\n", "a.txt", "1\n2\n").Column("verdict"),
              ElementsAre("invalid", "optimal"));
}

TEST(Check, ReadsEveryKindOfFileWholeOrInShards) {
  for (const auto& [name, answers] : std::vector<std::pair<std::string, std::string>>{
           {"a.txt",
            "\xEF\xBB\xBF"
            "1\r\n2\r\n3\r\n\r\n"},
           {"a.txt", std::string("\xFF\xFE"
                                 "1\0\n\0"
                                 "2\0\n\0"
                                 "3\0",
                                 12)},
           {"a.csv", "length\n1\n2\n3\n"},
           {"a.csv", ",length\n0,1.0\n1,2.0\n2,3.0\n"},
           {"a.csv", "Run 7;;\n\nIndex;Length;note\n2;3,0;\n;;\n0;1;x\n1;2\n"},
           {"a.tsv",
            "source\tindex\tlength\tpath\n./m.txt\t1\t2\tRR\nm.txt\t0\t1\t\nm.txt\t2\t\tRRR"},
           {"a.jsonl",
            "{\"index\":2,\"length\":3}\n\n{'index': 1, 'path': [(0,0),(0,1),(0,2)]}\n"
            "{\"index\":\"0\",\"path\":null,\"length\":1}"},
           {"a.json", "[\n 1,\n \"RR\",\n {\"length\": 3}\n]"},
           {"a.jsonl", "[\n {\"length\": 1},\n {\"length\": 2},\n {\"length\": 3}\n]"},
           {"a.npy", ByteArray({3}, "123")}}) {
    const Ran whole = Graded(kThreeLengths, name, answers);
    EXPECT_THAT(whole.Column("verdict"), ElementsAre("optimal", "optimal", "optimal")) << answers;
    EXPECT_EQ(whole.exit_code, 0) << whole.err;
    const Ran last = Graded(kThreeLengths, name, answers, {"--shard", "2/3"});
    EXPECT_THAT(last.Column("submitted"), ElementsAre("3")) << answers;
    EXPECT_EQ(last.exit_code, 0) << last.err;
    EXPECT_EQ(Graded(kThreeLengths, name, answers, {"--shard", "0/3"}).exit_code, 0);
  }
}

TEST(Check, TheContentDecidesHowAnswersAreRead) {
  const auto expect_optimal = [](std::string_view mazes, const std::string& answers) {
    const Sandbox box;
    box.Write("m.txt", mazes);
    for (const std::string name : {"-", "a.txt", "a.csv", "a.json"}) {
      if (name != "-") box.Write(name, answers);
      const Ran ran = box.Run({"check", "m.txt", "--answers", name}, answers);
      EXPECT_EQ(ran.exit_code, 0) << name << "\n" << answers << ran.out << ran.err;
    }
  };
  for (const char* answers :
       {"length,path\n1,R\n2,RR\n3,RRR\n", "status\tlength\nsolved\t1\nsolved\t2\nsolved\t3\n",
        "model, answer\na, R\nb, 2\nc, 3\n", "Run 7\nlength\n1\n2\n3\n", "[\n1,\n2,\n3\n]\n",
        "[1, 2, 3]", "[\"R\", \"RR\", \"RRR\"]\n", "[[\"R\"],\n [\"R\", \"R\"], 3]\n",
        "[\"R\"]\n[\"R\", \"R\"]\n3\n"}) {
    expect_optimal(kThreeLengths, answers);
  }
  for (const char* answer :
       {R"(["down", "right", "right"])", "[\n [0,0],\n [0,1],\n [0,2],\n [1,2]\n]\n"}) {
    expect_optimal(kSmallMaze, answer);
  }
  expect_optimal("S#E\n", "[]\n");
  EXPECT_THAT(Graded(kThreeLengths, "a.txt", "[\n1,\n2,\n").err, HasSubstr("not valid JSON"));
  EXPECT_THAT(Graded("SE\n\nSE\n", "a.txt", "\n[\"R\"]\n").Column("verdict"),
              ElementsAre("missing", "optimal"));
}

TEST(Check, TellsOfAnswersThatNoMazeTakes) {
  const Ran surplus = Graded("SE\n", "a.txt", "1\n\n2\n");
  EXPECT_THAT(surplus.err, HasSubstr("a.txt:3: 1 answer after the last maze"));
  EXPECT_EQ(surplus.exit_code, 1);
  const Ran from_one = Graded("SE\n", "a.csv", "index,length\n1,1\nx,1\n");
  EXPECT_THAT(from_one.Column("verdict"), ElementsAre("missing"));
  EXPECT_THAT(from_one.err, HasSubstr("a.csv:2: 1 answer for no maze of the input"));
  EXPECT_THAT(from_one.err, HasSubstr("a.csv:3: 1 row with no readable index"));
}

TEST(Check, ALengthBesideAPathMustBeRightToo) {
  EXPECT_THAT(Graded("SE\n", "a.csv", "index,length,path\n0,2,R\n").Column("verdict"),
              ElementsAre("wrong"));
  EXPECT_EQ(Graded("SE\n", "a.csv", "index,length,path\n0,NA,R\n").exit_code, 0);
}

TEST(Check, MatchesSourcesAndIds) {
  Sandbox box;
  box.Write("=a.txt", "One\nSE\n");
  box.Write("b.txt", "Second\nS.E\n\nThree\nS#E\n");
  box.Write("bare.csv", "index,length\n0,1\n");
  box.Write("ids.csv", "id,length\nThree,-1\nSecond,2\nOne,1\n");
  box.Run({"solve", "b.txt", "=a.txt", "--columns", "+path", "-o", "own.csv"});
  const auto verdicts = [&](const std::string& answers) {
    return box.Run({"check", "=a.txt", "b.txt", "--answers", answers}).Column("verdict");
  };
  EXPECT_THAT(verdicts("own.csv"), ElementsAre("optimal", "optimal", "optimal"));
  EXPECT_THAT(verdicts("ids.csv"), ElementsAre("optimal", "optimal", "optimal"));
  EXPECT_THAT(verdicts("bare.csv"), ElementsAre("optimal", "missing", "missing"));
}

constexpr std::string_view kNamedMazes = R"({"id":"a","maze":["SE"]}
{"id":7,"maze":["S.E"]})";

TEST(Check, AnswersMayNameTheirMazesInOtherWords) {
  for (const char* answers : {"maze_id,length\n7.0,2\na,1\n", "Task ID;path\n7;RR\na;R\n",
                              "idx,length\n1,2\n0,1\n", "index,id,path\n1,7,RR\n0,a,R\n",
                              "id,path\n7,RR\n\xEF\xBB\xBFpath,id\nR,a\n", "length\n1\nlength\n2\n",
                              "{\"maze_id\":7,\"length\":2}\n{\"maze_id\":\"a\",\"length\":1}\n"}) {
    EXPECT_THAT(Graded(kNamedMazes, "a", answers).Column("verdict"),
                ElementsAre("optimal", "optimal"))
        << answers;
  }
  EXPECT_EQ(Graded("SE\n\nS.E\n", "a", "maze_id,length\n1,2\n0,1\n").exit_code, 0);
  EXPECT_THAT(Graded("SE\n\nS.E\n", "a", "maze_id,length\n1,1\n2,2\n").Column("verdict"),
              Each("missing"));
}

TEST(Check, AnIndexMustAgreeWithTheIdBesideIt) {
  for (const char* answers : {"index,id,path\n0,7,RR\n1,a,R\n", "index,id,path\n0,a,R\n9,7,RR\n",
                              R"({"index":1,"id":"a","length":2})"}) {
    const Ran ran = Graded(kNamedMazes, "a", answers);
    EXPECT_THAT(ran.err, HasSubstr("index and its id name different mazes")) << answers;
    EXPECT_EQ(ran.exit_code, 2) << answers;
  }
}

TEST(Check, AnswerFieldNamesWhatIsGraded) {
  const std::string log = R"({"maze":["S.E"],"answer":2,"output":"L","runs":[{"text":"RR"}]}
{"maze":["S.E"],"answer":2,"output":["R","R"],"runs":[]}
{"maze":["S.E"],"answer":2})";
  const auto audit = [&](const std::string& field) {
    return RunCli({"check", "-", "--answer-field", field}, log);
  };
  EXPECT_THAT(audit("output").Column("verdict"), ElementsAre("illegal", "optimal", "missing"));
  EXPECT_THAT(audit("output").err, testing::ContainsRegex("field +output"));
  EXPECT_THAT(audit("runs.0.text").Column("verdict"), ElementsAre("optimal", "missing", "missing"));
  EXPECT_EQ(audit("answer").exit_code, 0);

  for (const std::string& answers : {log, std::string("answer,output\n2,L\n2,RR\n2,\n")}) {
    EXPECT_THAT(
        Graded("S.E\n\nS.E\n\nS.E\n", "a", answers, {"--answer-field", "output"}).Column("verdict"),
        ElementsAre("illegal", "optimal", "missing"));
  }
}

TEST(Check, AStoredAnswerIsNeverGradedInPlaceOfAReply) {
  const std::string log = R"({"maze":["S.E"],"answer":2,"completion":"L"})";
  for (const Ran& ran :
       {RunCli({"check", "-"}, log), RunCli({"check", "-"}, "maze,answer,Response\nS..E,2,L\n"),
        RunCli({"check", "-", "--answer-field", "reply"}, log),
        RunCli({"check", "-", "--answer-field", "reply"}, "S.E\n"), Graded("S.E\n", "a", log),
        Graded("S.E\n", "a", "index,length,prediction\n0,2,3\n"),
        Graded("S.E\n", "a", "prompt,completion\nGo,RR\n"),
        Graded("S.E\n", "a", log, {"--answer-field", "reply"}),
        Graded("S.E\n", "a", "2\n", {"--answer-field", "reply"})}) {
    EXPECT_THAT(ran.err, HasSubstr("--answer-field"));
    EXPECT_EQ(ran.exit_code, 2) << ran.err;
  }
  EXPECT_EQ(RunCli({"solve", "-"}, log).exit_code, 0);
}

TEST(Check, CellsInAnswersAreWrittenAsTheInputWritesThem) {
  EXPECT_THAT(Outcomes(kSmallMaze, {"(1,1) (2,1) (3,1) (3,2)"}, {"--cells", "xy1"}),
              Each("optimal,3,"));
}

TEST(Check, GradesArraysOfTokensAndMasks) {
  const std::string mazes = "S..\n..E\n\nS..\n..E\n\nS..\n..E\n";
  const auto verdicts = [&](const std::string& array, const Words& options = {}) {
    return Graded(mazes, "a.npy", array, options).Column("verdict");
  };
  EXPECT_THAT(verdicts(ByteArray({3, 6},
                                 "355224"
                                 "322554"
                                 "352224")),
              ElementsAre("optimal", "optimal", "incomplete"));
  EXPECT_THAT(verdicts(ByteArray({2, 2, 3},
                                 "110011"
                                 "111111")),
              ElementsAre("optimal", "suboptimal", "missing"));
  EXPECT_THAT(verdicts(ByteArray({1, 3, 2}, "110011")),
              ElementsAre("illegal", "missing", "missing"));
  EXPECT_EQ(verdicts(ByteArray({1, 6}, "122001"))[0], "illegal");
  EXPECT_EQ(verdicts(ByteArray({1, 6}, "122001"), {"--painted", "2"})[0], "optimal");
  EXPECT_EQ(Graded(kSmallMaze, "a.npy", ByteArray({2, 3}, "011000")).exit_code, 0);
}

TEST(Check, AFileThatCannotBeUsedEndsTheRun) {
  for (const std::string& answers : {ByteArray({3}, "12"), std::string("index,guess\n0,1\n"),
                                     std::string("index,path,path\n"), std::string("PK\3\4")}) {
    const Ran ran = Graded(kThreeLengths, "a.csv", answers);
    EXPECT_THAT(ran.err, HasSubstr("a.csv: "));
    EXPECT_EQ(ran.exit_code, 2);
  }
  EXPECT_EQ(RunCli({"check", "-", "--answers", "absent.txt"}, "SE\n").exit_code, 2);
  EXPECT_EQ(RunCli({"check", "-", "--answers", "-"}, "SE\n").exit_code, 2);
  EXPECT_EQ(Graded("SE\n", "a.txt", "1\n", {"-o", "a.txt"}).exit_code, 2);
}

TEST(Check, AuditsPublishedCosts) {
  Sandbox box;
  box.Write("d.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n");
  std::string scenario = "version 1\n";
  for (const char* query : {"1 1 1.41421", "1 1 1.41", "1 1 1.4141", "3 0 0", "1 0 0", "0 0 0"}) {
    scenario += std::string("0 d.map 4 2 0 0 ") + query + "\n";
  }
  box.Write("d.scen", scenario);
  EXPECT_THAT(box.Run({"check", "d.scen"}).Column("verdict"),
              ElementsAre("optimal", "optimal", "wrong", "optimal", "wrong", "optimal"));
}

TEST(Check, CountsInCellsWhereWallsLieBetweenThem) {
  const std::string maze = "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n";
  const auto reason = [&](const std::string& answer) {
    return Graded(maze, "a.txt", answer).Column("reason");
  };
  for (const char* answer : {"2", "UR", "(1,0) (0,0) (0,1)"}) {
    EXPECT_THAT(reason(answer), ElementsAre(""));
  }
  EXPECT_THAT(reason("RU"), ElementsAre("move 2 crosses the wall from (1, 1) to (0, 1)"));
  EXPECT_THAT(reason("D"), ElementsAre("move 1 leaves the grid from (1, 0)"));
  EXPECT_EQ(Graded(maze, "a.npy", ByteArray({1, 2, 2}, "1110")).exit_code, 0);
}

TEST(Check, FindsMazeHardsLabelsOptimal) {
  const auto folder = RealData("maze-hard");
  if (!folder) GTEST_SKIP() << "Maze-Hard is not beside the checkout";
  const Ran ran =
      RunCli({"check", *folder / "all__inputs.npy", "--answers", *folder / "all__labels.npy"});
  EXPECT_THAT(ran.err, HasSubstr("1,000 optimal"));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Check, FindsPpnlsBadTours) {
  const auto file = RealData("ppnl/ICL_test_set_multigoal.json");
  if (!file) GTEST_SKIP() << "PPNL is not beside the checkout";
  const Words verdicts = RunCli({"check", *file}).Column("verdict");
  EXPECT_EQ(std::ranges::count(verdicts, "optimal"), 30);
  EXPECT_EQ(std::ranges::count(verdicts, "suboptimal"), 55);
  EXPECT_EQ(std::ranges::count(verdicts, "invalid"), 83);
}

}  // namespace
}  // namespace bitmaze
