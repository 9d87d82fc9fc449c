#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

TEST(Generate, WritesTextWithAnEmptyLineAfterEachMaze) {
  const Ran ran = RunCli({"generate", "open", "--size", "2x3", "--count", "2", "--quiet"});
  EXPECT_EQ(ran.out, "S..\n..E\n\nS..\n..E\n\n");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Generate, StoresAnswersUnderTheGivenRules) {
  const Sandbox sandbox;
  const auto line = [&](const std::string& more) {
    return sandbox.Shell("bitmaze generate open --size 2x3 --with-answers " + more).out;
  };
  const std::string maze = R"({"maze":["S..","..E"],"answer":)";
  EXPECT_EQ(line(""), maze + "3}\n");
  EXPECT_EQ(line("--unit cells"), maze + "4}\n");
  EXPECT_EQ(line("--moves 8"), maze + "2}\n");
  EXPECT_EQ(line("--moves octile"), maze + "2.41421356}\n");
  EXPECT_EQ(sandbox.Shell("bitmaze generate scatter --size 1x3 --density 1 --with-answers").out,
            "{\"maze\":[\"S#E\"],\"answer\":-1}\n");
  EXPECT_EQ(sandbox
                .Shell("bitmaze generate scatter --size 1x3 --density 1 --with-answers --break 1 "
                       "--solvable")
                .out,
            "{\"maze\":[\"S#E\"],\"answer\":2}\n");
}

TEST(Generate, ThreadsChangeNoByte) {
  for (const std::string recipe : {"scatter --size 9x70 --count 5000 --ends random --levers 2",
                                   "kruskal --size 1201x1001 --count 3"}) {
    const Sandbox sandbox;
    const std::string one = sandbox.Shell("bitmaze generate " + recipe + " --threads 1").out;
    EXPECT_GT(one.size(), 3'000'000);
    EXPECT_TRUE(one == sandbox.Shell("bitmaze generate " + recipe + " --threads 5").out) << recipe;
  }
}

TEST(Generate, EveryFormatHoldsTheSameMazes) {
  // Widths of 9 and 25 could be taken for flattened squares; the last row is written in pieces.
  for (const std::string size : {"7x9", "1x1", "1x25", "9x1", "3x3", "30x30", "2x70001"}) {
    const Sandbox sandbox;
    const auto hashes = [&](const std::string& file) {
      return sandbox
          .Shell("bitmaze generate scatter --ends random --count 6 --size " + size + " -o " + file +
                 " && bitmaze solve --columns hash " + file)
          .Column("hash");
    };
    const std::vector<std::string> from_text = hashes("set.txt");
    ASSERT_EQ(from_text.size(), 6) << size;
    EXPECT_NE(from_text[0], "") << size;
    EXPECT_EQ(hashes("set.jsonl"), from_text) << size;
    EXPECT_EQ(hashes("set.npy"), from_text) << size;
  }
}

TEST(Generate, FiltersHoldAndStoredAnswersAreRight) {
  const Sandbox sandbox;
  sandbox.Shell(
      "bitmaze generate scatter --size 12x12 --density 0.35 --count 200 --ends random --levers 1 "
      "--min-length 25 --with-answers -o set.jsonl");
  const auto lengths = sandbox.Run({"solve", "set.jsonl", "--kernel", "queue"}).Column("length");
  ASSERT_EQ(lengths.size(), 200);
  for (const std::string& length : lengths) EXPECT_GE(std::stoi(length), 25);
  const Ran checked = sandbox.Run({"check", "set.jsonl", "--kernel", "queue"});
  EXPECT_THAT(checked.Column("verdict"), Each("optimal"));
  EXPECT_EQ(checked.exit_code, 0);
}

TEST(Generate, AFilterThatFailsLateLeavesNoFile) {
  const Sandbox sandbox;
  const Ran ran = sandbox.Shell(
      "bitmaze generate open --size 1500 --ends random --count 40 --min-length 1900 -o set.npy");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.err, HasSubstr("after the first 3 mazes"));
  EXPECT_EQ(sandbox.Shell("ls").out, "");
}

TEST(Generate, AUsageErrorLeavesTheOutputAlone) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"open", "--size"},
      {"cave --size 5", "the families are"},
      {"open --size 0x4", "--size"},
      {"open --size 99999999999x99999999999", "--size"},
      {"open --size 5 --seed -1", "--seed"},
      {"open --size 5 --density 0.5", "--density"},
      {"open --size 5 --kernel none", "unknown kernel"},
      {"open --size 5 --with-answers", ".jsonl"},
      {"open --size 2 --levers 3", "too few open cells"},
      {"open --size 5 --min-length 25", "cannot be met"},
      {"open --size 50 --min-length 99", "cannot be met"},
      {"scatter --size 50 --density 1 --solvable", "cannot be met"},
      // Costly routes allow few attempts, but one with no route does not count against those.
      {"scatter --size 20 --density 1 --levers 16 --solvable", "none of 1024 attempts"},
  };
  const Sandbox sandbox;
  sandbox.Write("set.txt", "SE\n");
  for (const auto& [args, cause] : cases) {
    const Ran ran = sandbox.Shell("bitmaze generate -o set.txt " + args);
    EXPECT_EQ(ran.exit_code, 2) << args;
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_EQ(sandbox.Read("set.txt"), "SE\n") << args;
  }
}

TEST(Generate, AFailedWriteIsTroubleAndAClosedPipeIsNot) {
  const Sandbox sandbox;
  EXPECT_EQ(sandbox.Shell("bitmaze generate open --size 5 -o no/such/set.txt").exit_code, 2);
  if (std::filesystem::exists("/dev/full")) {
    EXPECT_EQ(sandbox.Shell("bitmaze generate open --size 5 >/dev/full").exit_code, 2);
  }
  const Ran ran = sandbox.Shell("bitmaze generate open --size 2 --count 999999999999 | head -1");
  EXPECT_EQ(ran.out, "S.\n");
  EXPECT_EQ(ran.err, "");
}

}  // namespace
}  // namespace bitmaze
