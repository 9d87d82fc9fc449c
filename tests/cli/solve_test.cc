#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/cli/mazes.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Solve, WritesARowForEachMazeAndASummary) {
  const Ran ran = RunCli({"solve", "-"}, "S.G\n\nS#G\n");
  EXPECT_THAT(ran.out, StartsWith("source,index,rows,cols,status,length,kernel,time_ns\n"
                                  "<stdin>,0,1,3,solved,2,"));
  EXPECT_THAT(ran.Column("length"), ElementsAre("2", "-1"));
  EXPECT_THAT(ran.err, AllOf(StartsWith("2 mazes: 1 solved, 1 unreachable\n"), HasSubstr("mazes/s"),
                             HasSubstr("p99"), Not(HasSubstr("\r"))));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Solve, ABadMazeSparesItsNeighbours) {
  const Ran ran = RunCli({"solve", "-", "--quiet"}, "S.G\n\nS..\n.G\n\nS#G\n");
  EXPECT_THAT(ran.Column("status"), ElementsAre("solved", "invalid", "unreachable"));
  EXPECT_THAT(ran.err, StartsWith("<stdin>:4: "));
  EXPECT_EQ(std::count(ran.err.begin(), ran.err.end(), '\n'), 1);
  EXPECT_EQ(ran.exit_code, 1);
}

TEST(Solve, ALimitIsARowThatNamesItsOption) {
  const Ran ran = RunCli({"solve", "-", "--max-cells=4", "--columns", "+error"}, "S...G\n\nSG\n");
  EXPECT_THAT(ran.Column("status"), ElementsAre("limit", "solved"));
  EXPECT_THAT(ran.Column("error"), ElementsAre(HasSubstr("--max-cells"), ""));
  EXPECT_EQ(ran.exit_code, 1);
}

TEST(Solve, WritesTheChosenColumnsInTheirOrder) {
  const Ran ran = RunCli(
      {"solve", "-", "--columns", "path,goal_col,id,shortest_paths", "--order", "RDLU", "--verify"},
      "First try\nS..\n..G\n");
  EXPECT_EQ(ran.out, "path,goal_col,id,shortest_paths\nRRD,2,First try,3\n");
}

TEST(Solve, SuggestsTheOtherDigitOnlyIfNobodyChose) {
  const std::string maze = "110\n011\n";
  EXPECT_THAT(RunCli({"solve", "-"}, maze).err, HasSubstr("--wall 0"));
  EXPECT_THAT(RunCli({"solve", "-", "--wall", "1"}, maze).err, Not(HasSubstr("--wall 0")));
  EXPECT_THAT(RunCli({"solve", "-", "--preset", "boj-2178"}, maze).Column("length"),
              ElementsAre("4"));
}

TEST(Solve, PresetsReadTheirOwnSamples) {
  const auto length = [](const char* preset, std::string_view maze) {
    return RunCli({"solve", "-", "--preset", preset}, maze).Column("length");
  };
  EXPECT_THAT(length("programmers-159993", "SOL\nXXO\nEOO\n\nSOE\n"), ElementsAre("6", ""));
  EXPECT_THAT(length("leetcode-1091", "01\n10\n"), ElementsAre("2"));
  EXPECT_THAT(length("leetcode-864", "@.a..\n###.#\nb.A.B\n"), ElementsAre("8"));
  EXPECT_THAT(length("cses-1193", "2 3\nA#B\n...\n"), ElementsAre("4"));
  EXPECT_THAT(length("eldberget", "1 3 1\n.#.\n"), ElementsAre("2"));
  EXPECT_THAT(length("maze-hard", "So#\n#o#\n oG\n\n321\n121\n254\n"), ElementsAre("4", "4"));
  EXPECT_THAT(length("maze-dataset", "#####\n#SXE#\n# ###\n"), ElementsAre("2"));
  EXPECT_THAT(length("ppnl", "0203\n3111\n"), ElementsAre("6"));
}

TEST(Solve, OutputDoesNotDependOnThreadsOrKernel) {
  const Sandbox box;
  box.Write("m.txt", Repeated(MixedMazes(1000), 30));
  const std::string command = "bitmaze solve m.txt -q" + kSteady + ",error";
  const Ran one = box.Shell(command + " --threads 1");
  EXPECT_EQ(std::count(one.out.begin(), one.out.end(), '\n'), 30001);
  for (const char* other : {" --threads 2", " --threads 8", " --kernel queue"}) {
    const Ran ran = box.Shell(command + other);
    EXPECT_TRUE(ran.out == one.out && ran.err == one.err) << other;
  }
}

TEST(Solve, WritesStatisticsAsJsonOrCsv) {
  const Sandbox box;
  box.Run({"solve", "-", "--stats", "s.json", "--threads", "2"}, "S.G\n\nS#G\n");
  EXPECT_THAT(box.Read("s.json"),
              AllOf(StartsWith("{\n  \"version\": 1,\n  \"mazes\": 2,\n  \"solved\": 1,\n"),
                    HasSubstr("\"threads\": 2,"), HasSubstr("\"finished\": true")));
  box.Run({"solve", "-", "--stats", "s.csv"}, "S.G\n\nS#G\n");
  const Ran table = {.out = box.Read("s.csv")};
  EXPECT_THAT(table.Column("unreachable"), ElementsAre("1"));
  EXPECT_THAT(table.Column("input_bytes"), ElementsAre("9"));
}

TEST(Solve, WritesDistancesBesideTheRows) {
  const Sandbox box;
  const Ran ran = box.Run({"solve", "-", "--distances", "d.npy", "--distances-to-goal"}, "#.G\n");
  EXPECT_THAT(ran.Column("length"), ElementsAre(""));
  EXPECT_THAT(box.Read("d.npy"), HasSubstr("(1, 1, 3)"));
  EXPECT_EQ(box.Read("d.npy").substr(128), std::string("\xff\xff\xff\xff\1\0\0\0\0\0\0\0", 12));
}

TEST(Solve, NamesStayText) {
  const Sandbox box;
  box.Write("=A1", "SG\n");
  box.Write("\x1b[31m", "SS\n");
  const Ran ran = box.Run({"solve", "=A1", "\x1b[31m"});
  EXPECT_THAT(ran.Column("source"), ElementsAre("'=A1", "\\x1b[31m"));
  EXPECT_THAT(ran.err, AllOf(HasSubstr("\\x1b[31m:1: "), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(box.Run({"solve", "\x1b[2J"}).err, Not(HasSubstr("\x1b")));
  EXPECT_THAT(box.Run({"solve", "=A1", "--raw-text"}).Column("source"), ElementsAre("=A1"));
}

TEST(Usage, OperandsAndValuesAreTakenAsTheyAre) {
  const Sandbox box;
  for (const char* name : {"[a,b]", "-x", "solve"}) box.Write(name, "S.-G\n....\n");
  const Ran ran = box.Run({"solve", "[a,b]", "--wall", "-", "solve", "--", "-x"});
  EXPECT_THAT(ran.Column("source"), ElementsAre("[a,b]", "solve", "'-x"));
  EXPECT_THAT(ran.Column("length"), testing::Each("5"));
}

TEST(Usage, AnErrorExitsWithTwoAndLeavesTheOutputAlone) {
  const Sandbox box;
  box.Write("m.txt", "S.G\n");
  box.Write("out.csv", "index,length\n");
  const std::pair<const char*, const char*> cases[] = {
      {"", "INPUT"},
      {"m.txt --colums id", "did you mean --columns?"},
      {"m.txt --columns nope", "nope"},
      {"m.txt --kernel nope", "branchless"},
      {"m.txt --format nope", "nope"},
      {"m.txt --threads -1", "--threads"},
      {"m.txt --threads", "--threads"},
      {"m.txt --shard 2/2", "--shard"},
      {"m.txt --wall x --open x", "x"},
      {"m.txt --distances-to-goal", "--distances"},
      {"m.txt --keys --columns simple_paths", "--keys"},
      {"m.txt absent.txt", "absent.txt"},
      {"m.txt --stats absent/s.json", "absent/s.json"},
      {"m.txt --stats ./out.csv", "two outputs"},
      {"- -", "stdin"},
      {"- --resume", "stdin"}};
  for (const auto& [arguments, mention] : cases) {
    const Ran ran = box.Shell(std::string("bitmaze solve -o out.csv ") + arguments);
    EXPECT_EQ(ran.exit_code, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(mention));
    ASSERT_EQ(box.Read("out.csv"), "index,length\n") << arguments;
  }
}

TEST(Usage, HelpAndVersionGoToStdout) {
  EXPECT_THAT(RunCli({"--help"}).out, AllOf(HasSubstr("solve"), Not(HasSubstr("manual"))));
  const Ran help = RunCli({"solve", "--help"});
  EXPECT_THAT(help.out, AllOf(HasSubstr("-o, --output FILE"), HasSubstr("Examples:")));
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_THAT(RunCli({"--version"}).out, testing::MatchesRegex("bitmaze [0-9.]+ \\(.+\\)\n"));
  EXPECT_THAT(RunCli({"presets"}).out,
              HasSubstr("--wall 0 --open 1 --kind simple --ends corners\n"));
  EXPECT_EQ(RunCli({}).exit_code, 2);
  EXPECT_THAT(RunCli({"slove"}).err, HasSubstr("did you mean solve?"));
  EXPECT_EQ(Sandbox().Shell("BITMAZE_SIMD=nope bitmaze --version").exit_code, 2);
}

}  // namespace
}  // namespace bitmaze
