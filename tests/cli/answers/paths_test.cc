#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string OpenSquare(int side) {
  std::string text;
  for (int row = 0; row < side; ++row) text += std::string(side, '0') + "\n";
  return text;
}

TEST(PathsCommand, WritesARowForEachPathAndNoneWithoutOne) {
  const Ran ran = RunCli({"paths", "-"}, "S.\n.E\n\nS#E\n\nS.E\n");
  EXPECT_EQ(ran.out,
            "source,index,number,length,path\n"
            "<stdin>,0,0,2,DR\n<stdin>,0,1,2,RD\n<stdin>,2,0,2,RR\n");
  EXPECT_THAT(ran.err, HasSubstr("3 paths, 1 without a path"));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(PathsCommand, FollowsTheOrderTheUnitAndTheForm) {
  const Ran ran = RunCli({"paths", "-", "--order", "RDLU", "--unit", "cells", "--path-as", "cells"},
                         "S.\n.E\n");
  EXPECT_THAT(ran.Column("path"), ElementsAre("[[0,0],[0,1],[1,1]]", "[[0,0],[1,0],[1,1]]"));
  EXPECT_THAT(ran.Column("length"), ElementsAre("3", "3"));
}

// An open 9 x 9 grid has C(16, 8) = 12,870 shortest paths.
TEST(PathsCommand, ACutListIsAnErrorUnlessALimitAskedForIt) {
  Sandbox box;
  box.Write("m.txt", OpenSquare(9) + "\n00\n");
  const Ran cut = box.Run({"paths", "m.txt"});
  EXPECT_EQ(std::ranges::count(cut.out, '\n'), 1 + 10000 + 1);
  EXPECT_THAT(cut.err, HasSubstr("m.txt:1: the list is cut at 10000 paths; --limit"));
  EXPECT_EQ(cut.exit_code, 1);
  const Ran all = box.Run({"paths", "m.txt", "--limit", "0"});
  EXPECT_EQ(std::ranges::count(all.out, '\n'), 1 + 12870 + 1);
  EXPECT_EQ(all.exit_code, 0);
  const Ran two = box.Run({"paths", "m.txt", "--limit", "2"});
  EXPECT_THAT(two.Column("number"), ElementsAre("0", "1", "0"));
  EXPECT_EQ(two.exit_code, 0);
}

TEST(PathsCommand, AListThatComesInPiecesKeepsItsOrder) {
  Sandbox box;
  box.Write("m.txt", OpenSquare(10) + "\n" + OpenSquare(10));
  const Ran ran = box.Shell(
      "bitmaze paths m.txt --limit 0 --threads 2 | tail -n +2 | cut -d, -f2,5 > rows && "
      "LC_ALL=C sort -cu rows && wc -l < rows");
  EXPECT_EQ(std::stoi(ran.out), 2 * 48620);
  EXPECT_THAT(ran.err, HasSubstr("2 mazes: 2 solved\n97,240 paths"));
}

TEST(PathsCommand, AnEndlessListStopsWithItsReader) {
  Sandbox box;
  box.Write("m.txt", OpenSquare(40));
  const Ran ran = box.Shell("bitmaze paths m.txt --kind simple --limit 0 | head -n 3");
  EXPECT_THAT(ran.Column("number"), ElementsAre("0", "1"));
  EXPECT_EQ(ran.err, "");
}

TEST(PathsCommand, DrawsDependOnTheSeedAndNotOnShards) {
  Sandbox box;
  box.Write("m.txt", OpenSquare(20) + "\n" + OpenSquare(20));
  const auto draw = [&](const std::string& seed, const std::string& shard) {
    return box.Run({"paths", "m.txt", "--sample", "2", "--seed", seed, "--shard", shard})
        .Column("path");
  };
  const std::vector<std::string> whole = draw("5", "0/1");
  ASSERT_EQ(std::set(whole.begin(), whole.end()).size(), 4U);
  EXPECT_THAT(draw("5", "1/2"), ElementsAre(whole[2], whole[3]));
  EXPECT_NE(draw("6", "0/1"), whole);
}

TEST(PathsCommand, RefusesWhatIsNotDefined) {
  for (const char* option : {"--keys", "--break=1", "--sample=1", "--moves=octile"}) {
    EXPECT_EQ(RunCli({"paths", "-", "--kind", "simple", option}, "00\n").exit_code, 2) << option;
  }
  const Ran ran = RunCli({"paths", "-", "--kind", "simple"}, "SLLE\n\nS.\n.\n\nSLE\n");
  EXPECT_THAT(ran.Column("index"), ElementsAre("2"));
  EXPECT_THAT(ran.err, HasSubstr("<stdin>:1: simple paths are not defined with several levers"));
  EXPECT_EQ(ran.exit_code, 1);
}

}  // namespace
}  // namespace bitmaze
