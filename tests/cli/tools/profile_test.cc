#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kSmallMaze = "S.#\n..E\n";

TEST(Profile, RunsEveryListedKernel) {
  const Ran listed = RunCli({"kernels"});
  EXPECT_THAT(listed.Column("kernel"), Contains("queue"));
  EXPECT_THAT(listed.Column("accepts"), Each(Not("")));
  const Ran ran =
      Sandbox().Shell("bitmaze generate braid --size 15 --count 20 | bitmaze profile -");
  EXPECT_THAT(ran.out, StartsWith("kernel,size_class,mazes,status,median_ns,mad_ns,p99_ns,"
                                  "mazes_per_s,ns_per_cell,speedup,"));
  std::vector<std::string> with_lengths;
  for (size_t i = 0; i < listed.Column("kernel").size(); ++i) {
    if (listed.Column("moves_4")[i].starts_with("length"))
      with_lengths.push_back(listed.Column("kernel")[i]);
  }
  EXPECT_EQ(ran.Column("kernel"), with_lengths);
  EXPECT_THAT(ran.Column("status"), Each("ok"));
  EXPECT_THAT(ran.Column("mazes"), Each("20"));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Kernels, ANamedOneDoesItsJobsAndIsRefusedOthers) {
  const auto solve = [](const std::string& options) {
    return Sandbox().Shell("printf 'S..\\n.#.\\n...\\n..E\\n' | bitmaze solve - " + options);
  };
  for (const std::string options :
       {"--kernel branchless --moves 8", "--kernel branchless --break 2",
        "--kernel cones --moves 8-strict",
        "--kernel wavefront --columns +path,shortest_paths,forks",
        "--kernel chessboard --distances d.npy"}) {
    const Ran ran = solve(options);
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_THAT(options, testing::HasSubstr(" " + ran.Column("kernel").at(0) + " "));
  }
  for (const std::string options :
       {"--kernel lanes --moves 8", "--kernel lanes --columns +path", "--kernel cones",
        "--kernel wavefront --distances d.npy", "--kernel tree-index"}) {
    const Ran ran = solve(options);
    EXPECT_EQ(ran.exit_code, 2) << options;
    EXPECT_THAT(ran.err, testing::HasSubstr("has no job"));
  }
}

TEST(Profile, GivesARowForEachKernelAndSizeClass) {
  const Ran ran = Sandbox().Shell(
      "{ bitmaze generate open --size 20; bitmaze generate open --size 3 --count 2; } | "
      "bitmaze profile - --kernels auto,queue");
  EXPECT_THAT(ran.Column("size_class"), ElementsAre("<=8x8", "<=8x8", "<=32x32", "<=32x32"));
  EXPECT_THAT(ran.Column("mazes"), ElementsAre("2", "2", "1", "1"));
  EXPECT_EQ(ran.Column("speedup").at(1), "1.00");
  EXPECT_EQ(ran.Column("cells_per_maze").at(3), "400");
}

TEST(Profile, EveryJobAndRuleHasItsGroupsAndItsWork) {
  const Sandbox box;
  box.Shell(
      "bitmaze generate scatter --size 20 --count 9 -o a.txt; bitmaze generate prim --size 21 "
      "--count 9 -o b.txt");
  for (const std::string options :
       {"--job length", "--job path", "--job count", "--job field", "--job shape", "--moves 8",
        "--break 1", "--job count --moves 8-strict --break 2"}) {
    const Ran ran = box.Shell(
        "bitmaze profile a.txt b.txt --repeats 1 --group-by source --per-maze each.csv --report "
        "r.html " +
        options);
    ASSERT_EQ(ran.exit_code, 0) << options << ran.err;
    std::map<std::string, int> measured;
    for (size_t i = 0; i < ran.Column("kernel").size(); ++i) {
      if (ran.Column("status")[i] != "ok") continue;
      ++measured[ran.Column("group")[i]];
      EXPECT_GT(
          std::stod(ran.Column("cells_per_maze")[i]) + std::stod(ran.Column("words_per_maze")[i]),
          0)
          << options << " " << ran.Column("kernel")[i];
    }
    EXPECT_THAT(measured, ElementsAre(testing::Pair("a.txt", testing::Ge(3)),
                                      testing::Pair("b.txt", testing::Ge(3))))
        << options;
  }
  EXPECT_THAT(RunCli({"profile", "-", "--keys", "--job", "path"}, "a@Ab\n").Column("status"),
              ElementsAre("ok", "ok", "ok"));
  EXPECT_THAT(RunCli({"profile", "-", "--moves", "octile", "--kernels", "queue,jump"}, kSmallMaze)
                  .Column("status"),
              ElementsAre("ok", "ok"));
}

TEST(Profile, EachMazeHasItsFeaturesAndItsWork) {
  const Sandbox box;
  box.Run({"profile", "-", "--kernels", "queue", "--per-maze", "each.csv"},
          "S..\n.#.\n..E\n\nS.E\n#.#\n");
  const Ran rows = {.out = box.Read("each.csv")};
  EXPECT_THAT(rows.Column("open_share"), ElementsAre("0.889", "0.667"));
  EXPECT_THAT(rows.Column("levels"), ElementsAre("5", "3"));
  EXPECT_THAT(rows.Column("widest_frontier"), ElementsAre("2", "2"));
  EXPECT_THAT(rows.Column("forks"), ElementsAre("0", "1"));
  EXPECT_THAT(rows.Column("cells"), ElementsAre("8", "4"));
}

// The earlier figures are made up, so that no clock decides the verdict.
TEST(Profile, AComparisonCallsOnlyWhatIsBeyondTheNoise) {
  const Sandbox box;
  std::string hash =
      RunCli({"profile", "-", "--kernels", "auto"}, kSmallMaze).Column("mazes_hash").at(0);
  const auto compare = [&](const std::string& row, const std::string& options = "") {
    box.Write(
        "old.json",
        R"({"job":"length","baseline":"queue","rows":[{"kernel":"auto","group":"<=8x8","status":"ok","mazes_hash":")" +
            hash + "\"," + row + "}]}");
    box.Write("m.txt", kSmallMaze);
    return box.Shell(
        "bitmaze profile m.txt --kernels auto --repeats 99 --compare old.json --fail-above 10 " +
        options);
  };
  const Ran slower = compare(R"("mazes":1,"best_ns":1e-27,"best_speedup":1e30,"noise":0)");
  EXPECT_THAT(slower.Column("change"), ElementsAre("slower", ""));
  EXPECT_EQ(slower.exit_code, 1);
  // Neither a noisy run nor a far slower machine is a regression.
  for (const std::string row : {R"("best_ns":1e-27,"best_speedup":1e30,"noise":50)",
                                R"("best_ns":1e-60,"best_speedup":1e30,"noise":0)"}) {
    const Ran same = compare("\"mazes\":1," + row);
    EXPECT_THAT(same.Column("change"), ElementsAre("same", ""));
    EXPECT_EQ(same.exit_code, 0);
  }
  const std::string slow = R"("best_ns":1e33,"best_speedup":1e-30,"noise":0)";
  EXPECT_THAT(compare("\"mazes\":1," + slow).Column("change"), ElementsAre("faster", ""));
  EXPECT_EQ(compare("\"mazes\":2," + slow).exit_code, 2);
  EXPECT_EQ(compare("\"mazes\":1," + slow, "--job path").exit_code, 2);
  hash = "other";
  EXPECT_EQ(compare("\"mazes\":1," + slow).exit_code, 2);
}

TEST(Profile, SaysWhatItLeftOut) {
  const Ran ran =
      RunCli({"profile", "-", "--kernels", "queue"}, "S.E\n\nS..\n.E\n\n#..\n...\n\nSLLE\n\nS#E\n");
  EXPECT_THAT(ran.Column("mazes"), ElementsAre("2"));
  EXPECT_THAT(ran.err, HasSubstr("<stdin>:4: "));
  EXPECT_THAT(ran.err, HasSubstr("1 unreadable, 1 with an end on a wall, 1 with rules"));
  EXPECT_EQ(ran.exit_code, 1);
}

TEST(Profile, ATimeOutLeavesFiguresEmptyInEveryFormat) {
  const Sandbox sandbox;
  const Ran ran = sandbox.Run({"profile", "-", "--kernels", "queue", "--timeout", "1e-10", "-o",
                               "table.json", "--report", "report.html"},
                              kSmallMaze);
  EXPECT_THAT(sandbox.Read("table.json"),
              HasSubstr(R"("mazes":0,"status":"timeout","median_ns":null)"));
  EXPECT_THAT(sandbox.Read("report.html"), HasSubstr(">timeout<"));
  EXPECT_THAT(sandbox.Read("report.html"), Not(HasSubstr("nan ")));
  EXPECT_THAT(ran.err, HasSubstr("raise --timeout"));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Profile, TheReportStandsAloneAndNamesStayText) {
  const Sandbox sandbox;
  const std::string name = "<i>\"a\" & b\x1b.txt";
  sandbox.Write(name, kSmallMaze);
  const Ran ran = sandbox.Run({"profile", name, "--report", "report.html", "-o", "table.json"});
  ASSERT_EQ(ran.exit_code, 0) << ran.err;
  const std::string html = sandbox.Read("report.html");
  for (const char* const part : {"&lt;i&gt;&quot;a&quot; &amp; b\\x1", "Time by size", "Compiler",
                                 "Speed-up by kernel", "Latency distribution", "SIMD target"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
  for (const char* const part : {"<i>", "\x1b", "<script", "src=", "href=", "url("}) {
    EXPECT_THAT(html, Not(HasSubstr(part)));
  }
  EXPECT_THAT(sandbox.Read("table.json"), HasSubstr(R"(["<i>\"a\" & b\u001b)"));
}

TEST(Profile, TroubleLeavesEveryFileAlone) {
  const Sandbox sandbox;
  sandbox.Write("maze.txt", kSmallMaze);
  sandbox.Write("table.csv", "kernel,size_class\n");
  for (const std::string args :
       {"-o maze.txt", "--report ./maze.txt", "-o table.csv --report ./table.csv",
        "-o table.csv --kernels none", "-o table.csv --repeats 0", "-o table.csv --timeout 0",
        "-o table.csv --job field --break 1", "-o table.csv absent.txt",
        "--report table.csv -o no/such.csv", "-o table.csv --report .", "--report -"}) {
    EXPECT_EQ(sandbox.Shell("bitmaze profile maze.txt " + args).exit_code, 2) << args;
    EXPECT_EQ(sandbox.Read("maze.txt"), kSmallMaze) << args;
    EXPECT_EQ(sandbox.Read("table.csv"), "kernel,size_class\n") << args;
  }
}

TEST(Profile, AFailedWriteIsTrouble) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "no /dev/full";
  EXPECT_EQ(RunCli({"profile", "-", "-o", "/dev/full"}, kSmallMaze).exit_code, 2);
  EXPECT_EQ(RunCli({"profile", "-", "--report", "/dev/full"}, kSmallMaze).exit_code, 2);
  EXPECT_EQ(Sandbox().Shell("bitmaze kernels >/dev/full").exit_code, 2);
}

}  // namespace
}  // namespace bitmaze
