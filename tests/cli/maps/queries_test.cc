#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/cat.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kHook = "....\n###.\n....\n";
const std::string kQueriesHeader = "start_row,start_col,goal_row,goal_col\n";

Ran Ask(const std::string& queries, const std::string& map = kHook,
        std::vector<std::string> options = {}) {
  const Sandbox box;
  box.Write("map", map);
  box.Write("q.csv", queries);
  options.insert(options.begin(), {"solve", "map", "--queries", "q.csv"});
  return box.Run(options);
}

TEST(Queries, RowsAreNumberedInTheirOwnColumn) {
  const Ran ran = Ask(kQueriesHeader + "0,0,2,0\n1,0,0,0\n0,1,0,1\n");
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_THAT(ran.Column("length"), ElementsAre("8", "-1", "0"));
  EXPECT_THAT(ran.Column("query"), ElementsAre("0", "1", "2"));
  EXPECT_THAT(ran.Column("index"), ElementsAre("0", "0", "0"));
  EXPECT_THAT(ran.Column("source"), ElementsAre("map", "map", "map"));
}

TEST(Queries, TablesReadAsPeopleSaveThem) {
  for (const char* const table : {
           "goal_col,note,goal_row,start_col,start_row\n0,\"a,\nb\",2,0,0\n3,,0,1,0",
           "\xef\xbb\xbfsep=;\r\nStart Row;Start Col;Goal Row;Goal "
           "Col\r\n0;0;2;0\r\n;;;\r\n0;1;0;3\r\n",
           "Trial 4\n\nstart_row\tstart_col\tgoal_row\tgoal_col\n0\t0\t2\t0\n\n0\t1\t0\t3\n",
           ",start_row,start_col,goal_row,goal_col\n0,0.0,0.0,2.0,0.0\n1,0.0,1.0,0.0,3.0\n",
           "# start_row start_col goal_row goal_col\n0.0e+00 0 2.000000e+00 0\n0 1 0 3\n",
           "start_row  start_col  goal_row  goal_col\n        0  0   2   0\n0 1 0 3\n",
           "\"start_row\", \"start_col\", \"goal_row\", \"goal_col\"\n\"0\", 0, 2, 0\n0, 1, 0, 3\n",
           "start_row,start_col,goal_row,goal_col\n0,0,2,0\nstart_row,start_col,goal_row,goal_col\n"
           "0,1,0,3\n",
           "start_row,start_col,goal_row,goal_col\n0,0,2,0\ngoal_col,goal_row,start_col,start_row\n"
           "3,0,1,0\n",
           "src_row,src_col,end_row,end_col\n0E+00,0,2.00,0\n0,1,0,3\n",
           "from,to\n\"(0, 0)\",\"(2, 0)\"\n0 1,0 3\n",
           "From start to goal\nstart_row start_col goal_row goal_col\n0 0 2 0\n0 1 0 3\n",
       }) {
    const Ran ran = Ask(table);
    EXPECT_THAT(ran.Column("length"), ElementsAre("8", "2")) << table << ran.err;
  }
}

TEST(Queries, CellsSaysHowTheyAreWritten) {
  for (const char* const table :
       {"start,goal\n1 1,1 3\n", "start_x,start_y,goal_x,goal_y\n1,1,1,3\n",
        "start_row,start_col,goal_row,goal_col\n1,1,3,1\n"}) {
    EXPECT_THAT(Ask(table, kHook, {"--cells", "xy1"}).Column("length"), ElementsAre("8")) << table;
  }
  EXPECT_THAT(Ask("start_x,start_y,goal_x,goal_y\n0,0,0,2\n").err, HasSubstr("--cells"));
}

TEST(Queries, AnotherOrderOfColumnsHoldsAcrossBatchesAndShards) {
  std::string queries;
  for (const char* const part :
       {"start_row,start_col,goal_row,goal_col\n", "goal_col,goal_row,start_col,start_row\n",
        "start_row,start_col,goal_row,goal_col\n"}) {
    queries += part;
    for (int i = 0; i < 30'000; ++i) queries += part[0] == 's' ? "0,1,0,3\n" : "3,0,1,0\n";
  }
  EXPECT_TRUE(Ask(queries, kHook, {"--threads", "3"}).Column("length") ==
              std::vector<std::string>(90'000, "2"));
  EXPECT_TRUE(Ask(queries, kHook, {"--shard", "2/5"}).Column("length") ==
              std::vector<std::string>(18'000, "2"));
}

TEST(Queries, ABadQueryIsOneInvalidRow) {
  for (const char* const row : {"0,0,3,0", "0,-1,2,0", "0,0,2", "0,0,2,0,5", "0,0,x,0", "0,0.5,2,0",
                                "0,0,1.000,0", "0,0,99999999999999999999,0", "0,\"0,2,0"}) {
    const Ran ran = Ask(Cat(kQueriesHeader, "0,0,2,0\n", row, "\n0,1,0,3\n"));
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.Column("length"), ElementsAre("8", "", "2")) << row;
    EXPECT_THAT(ran.err, HasSubstr("q.csv:3: "));
  }
}

TEST(Queries, FaultsOfAWholeFileAreNamed) {
  const std::string one = kQueriesHeader + "0,0,0,1\n";
  EXPECT_THAT(Ask("0,0,2,0\n").err, HasSubstr("need a header"));
  EXPECT_THAT(Ask("goal_row," + one).err, HasSubstr("two columns are headed goal_row"));
  EXPECT_THAT(Ask(one, kHook + "\n" + kHook).err, HasSubstr("a single map"));
  EXPECT_THAT(Ask(one, "...\n.#\n...\n").err, HasSubstr("map:2: row has 2 cells"));
}

TEST(Queries, TheMapKeepsItsRulesButNotItsEnds) {
  const std::string one = kQueriesHeader + "0,0,0,1\n";
  EXPECT_THAT(Ask(one, "..S\n..S\n").Column("length"), ElementsAre("1"));
  EXPECT_THAT(Ask(one, "...\n..L\n").Column("length"), ElementsAre("5"));
  EXPECT_THAT(Ask(one, "...\n..L\n", {"--moves", "octile"}).Column("length"),
              ElementsAre("3.82842712"));
  const std::string cells = "o---o---o\n|   |   |\no   o   o\n|       |\no---o---o\n";
  EXPECT_THAT(Ask(one, cells, {"--format", "micromouse"}).Column("length"), ElementsAre("3"));
  EXPECT_THAT(Ask("start_row,start_col\n0,0\n", kHook, {"--to", "2,3"}).Column("length"),
              ElementsAre("5"));
}

TEST(Queries, TheMapMayComeThroughAPipe) {
  const Sandbox box;
  box.Write("map", kHook);
  // Too many for one batch, so a small file is opened a second time.
  std::string queries = kQueriesHeader;
  for (int i = 0; i < 5000; ++i) queries += "0,0,2,0\n";
  box.Write("q.csv", queries);
  for (const char* const command :
       {"cat map | bitmaze solve - --queries q.csv", "gzip < map | bitmaze solve - --queries q.csv",
        "cat q.csv | bitmaze solve <(cat map) --queries -",
        "mkfifo fifo; cat map > fifo & timeout 20 bitmaze solve fifo --queries q.csv"}) {
    const Ran ran = box.Shell(command);
    EXPECT_TRUE(ran.Column("length") == std::vector<std::string>(5000, "8")) << command << ran.err;
  }
  EXPECT_THAT(box.Shell("timeout 20 bitmaze solve fifo --queries fifo").err,
              HasSubstr("only once"));
}

TEST(Queries, OutputIsTheSameForEveryKernelAndThreadCount) {
  const Sandbox box;
  std::mt19937 random(6);
  std::string map;
  for (int i = 1; i <= 41 * 71; ++i) map += i % 71 == 0 ? '\n' : random() % 10 < 3 ? '#' : '.';
  box.Write("map.txt", map);
  std::string queries = kQueriesHeader;
  for (int i = 0; i < 1500; ++i) {
    for (const int bound : {41, 70, 41, 70}) queries += Cat(random() % bound, ",");
    queries.back() = '\n';
  }
  for (const char* const moves : {"4", "8", "octile"}) {
    const auto run = [&](const char* kernel, const char* threads) {
      return box.Run({"solve", "map.txt", "--queries", "-", "--moves", moves, "--kernel", kernel,
                      "--threads", threads, "--columns", "query,status,length,path"},
                     queries);
    };
    const Ran plain = run(moves[0] == '4' ? "branchless" : "queue", "1");
    EXPECT_EQ(plain.Column("query").size(), 1500U) << plain.err;
    EXPECT_TRUE(run("auto", "3").out == plain.out) << moves;
  }
}

}  // namespace
}  // namespace bitmaze
