#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/cli/mazes.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n') + 1); }

class LongRun : public testing::Test {
 protected:
  LongRun() { box_.Write("m.txt", Repeated(MixedMazes(1000), 12)); }

  // A limit on the size of files stands in for a full disk. Stderr is spared by a pipe.
  Ran WithDiskOf(size_t bytes, const std::string& command) const {
    return box_.Shell("set -o pipefail; (ulimit -f " + std::to_string(bytes / 1024) + "; " +
                      command + ") 2>&1 | cat >&2");
  }

  bool HasCheckpoint(const std::string& output = "out.csv") const {
    return std::filesystem::exists(box_.Path(output + ".bitmaze-checkpoint"));
  }

  // Breaks the command off twice, and compares its third attempt with an unbroken run.
  void ExpectResumes(const std::string& command, const std::string& output = "out.csv",
                     const std::string& largest = "") const {
    SCOPED_TRACE(command);
    const std::string whole = command + " -o " + output + " --resume --stats s.csv";
    const Ran unbroken = box_.Shell(whole);
    const std::string rows = box_.Read(output);
    const std::string other = box_.Read(largest.empty() ? output : largest);
    const Ran totals = {.out = box_.Read("s.csv")};
    for (const size_t quarters : {2, 3}) {
      const Ran broken = WithDiskOf(other.size() * quarters / 4, whole);
      ASSERT_EQ(broken.exit_code, 2) << broken.err;
      ASSERT_TRUE(HasCheckpoint(output)) << broken.err;
      EXPECT_TRUE(box_.Read(output) == rows);
    }
    const Ran resumed = box_.Shell(whole + " --threads 3");
    EXPECT_THAT(resumed.err, StartsWith("resuming after "));
    EXPECT_EQ(resumed.exit_code, unbroken.exit_code);
    EXPECT_TRUE(box_.Read(output) == rows);
    EXPECT_TRUE(largest.empty() || box_.Read(largest) == other);
    EXPECT_FALSE(HasCheckpoint(output));
    const Ran resumed_totals = {.out = box_.Read("s.csv")};
    for (const char* key : {"mazes", "solved", "invalid", "unreachable", "formats"}) {
      EXPECT_EQ(resumed_totals.Column(key), totals.Column(key)) << key;
    }
  }

  // Sends the signal once the condition holds, or the command has ended.
  Ran Signalled(const std::string& command, const std::string& condition,
                const std::string& signal) const {
    return box_.Shell("set -m; " + command + " & until " + condition +
                      " || ! kill -0 $!; do sleep 0.01; done; kill -" + signal + " $!; wait $!");
  }

  Sandbox box_;
};

TEST_F(LongRun, ResumesPlainCompressedAndFolderInputs) {
  for (int i = 0; i < 40; ++i) {
    box_.Write("set/" + std::to_string(i % 3) + "/" + std::to_string(i), MixedMazes(300, i + 1));
  }
  box_.Write("set/0/README", "skipped");
  box_.Shell("gzip -1 < m.txt > m.gz");
  ExpectResumes("bitmaze solve m.txt" + kSteady);
  ExpectResumes("bitmaze solve m.gz" + kSteady, "out.jsonl");
  ExpectResumes("bitmaze solve set" + kSteady, "set/0/0.csv");
  ExpectResumes("bitmaze solve m.txt m.gz m.txt --shard 1/2" + kSteady);
}

TEST_F(LongRun, ResumesTheDistancesToo) {
  box_.Write("m.txt", Repeated("S.#.\n....\n.#.G\n\nS...\n##..\n.#.G\n\nSS\n\n", 4000));
  ExpectResumes("bitmaze solve m.txt --distances d.npy" + kSteady, "out.csv", "d.npy");
}

TEST_F(LongRun, ResumesPathsAndCheck) {
  ExpectResumes("bitmaze paths m.txt --limit 2");
  box_.Shell("bitmaze solve m.txt --columns index,path --order URLD > answers.csv");
  ExpectResumes("bitmaze check m.txt --answers answers.csv");
}

TEST_F(LongRun, AResumedCheckStillFindsAnswersForNoMaze) {
  box_.Write("m.txt", Repeated("S.G\n\n", 40000));
  box_.Shell("{ bitmaze solve m.txt --columns index,length; echo 40000,2; } > answers.csv");
  const std::string command = "bitmaze check m.txt --answers answers.csv -o out.csv --resume";
  const Ran unbroken = box_.Shell(command);
  ASSERT_EQ(WithDiskOf(box_.Read("out.csv").size() - 1, command).exit_code, 2);
  const Ran resumed = box_.Shell(command);
  EXPECT_THAT(resumed.err, AllOf(StartsWith("resuming"), HasSubstr("1 answer for no maze")));
  EXPECT_EQ(resumed.exit_code, unbroken.exit_code);
}

TEST_F(LongRun, RefusesToResumeAfterAChangeAndNamesIt) {
  const std::string command = "bitmaze solve m.txt -o out.csv --resume" + kSteady;
  ASSERT_EQ(WithDiskOf(200000, command).exit_code, 2);
  const std::string kept = box_.Read("out.csv.partial");
  const auto expect_refusal = [&](const std::string& attempt, const std::string& cause) {
    const Ran ran = box_.Shell(attempt);
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_TRUE(box_.Read("out.csv.partial") == kept);
  };
  expect_refusal(command + " --unit cells", "--unit is new");
  expect_refusal(command + ",path", "--columns has changed");
  expect_refusal(command + " m.txt", "the list of inputs has changed");
  box_.Write("out.csv.partial", std::string(kept.size(), 'x'));
  EXPECT_THAT(box_.Shell(command).err, HasSubstr("out.csv.partial no longer holds"));
  box_.Write("out.csv.partial", kept);
  expect_refusal("echo SG >> m.txt; " + command, "input m.txt has changed");
  expect_refusal("echo >> out.csv.bitmaze-checkpoint; " + command, "damaged");

  EXPECT_EQ(box_.Shell("bitmaze solve m.txt -o out.csv").exit_code, 1);
  EXPECT_FALSE(HasCheckpoint());
}

TEST_F(LongRun, LosesNothingToAKillOrAnInterrupt) {
  // Counting simple paths takes long enough to be broken off.
  box_.Write("slow.txt", Repeated(Repeated("....\n", 4) + "\n" + MixedMazes(1, 5), 4000));
  const std::string command = "bitmaze solve slow.txt --threads 1 --columns index,simple_paths";
  const Ran unbroken = box_.Shell(command);
  const std::string resuming = command + " -o out.csv --resume";

  Signalled(resuming, "test -e out.csv.bitmaze-checkpoint", "KILL");
  EXPECT_EQ(box_.Shell(resuming).exit_code, unbroken.exit_code);
  EXPECT_TRUE(box_.Read("out.csv") == unbroken.out);

  Signalled("rm out.csv; " + command + " -o out.csv", "test -s out.csv.partial", "TERM");
  EXPECT_THAT(box_.Shell(resuming).err, HasSubstr(FirstLine(unbroken.err)));
  EXPECT_TRUE(box_.Read("out.csv") == unbroken.out);
}

TEST_F(LongRun, AnInterruptEndsAtAWholeRowEvenIfStdinIsSilent) {
  const Ran ran = Signalled(
      "mkfifo feed; exec 3<>feed; cat m.txt m.txt 3>&- >feed & "
      "bitmaze solve - -o out.csv --stats s.json <feed",
      "test -s out.csv.partial", "INT");
  EXPECT_EQ(ran.exit_code, 130);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("mazes/s"), HasSubstr("--resume")));
  EXPECT_THAT(box_.Read("out.csv.partial"), EndsWith("\n"));
  EXPECT_THAT(box_.Read("s.json.partial"), HasSubstr("\"finished\": false"));
}

TEST_F(LongRun, AClosedPipeEndsTheRunQuietly) {
  const Ran ran = box_.Shell("yes $'S.G\\n' | bitmaze solve - | head -2; exit ${PIPESTATUS[1]}");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_EQ(ran.err, "");
}

TEST_F(LongRun, AFailedWriteExitsWithTwo) {
  for (const char* output : {"-o out.csv", "> out.csv"}) {
    const Ran ran = WithDiskOf(2048, std::string("bitmaze solve m.txt ") + output);
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr(": cannot write: "));
  }
  EXPECT_THAT(box_.Read("out.csv"), EndsWith("\n"));
}

TEST_F(LongRun, AClosedStreamIsNotMistakenForAFile) {
  box_.Write("bad.txt", "S?G\n");
  EXPECT_EQ(box_.Shell("bitmaze solve bad.txt -o out.csv --columns status 2>&-").exit_code, 1);
  EXPECT_EQ(box_.Read("out.csv"), "status\ninvalid\n");
  EXPECT_EQ(box_.Shell("bitmaze solve bad.txt >&-").exit_code, 2);
}

TEST_F(LongRun, AnInputIsNeverOverwritten) {
  box_.Write("a.txt", "S.G\n");
  box_.Shell("ln a.txt hard; ln -s a.txt soft");
  for (const char* arguments :
       {"a.txt -o ./a.txt", "a.txt -o hard", "soft -o a.txt", "a.txt --stats a.txt",
        "a.txt --distances a.txt", "- -o a.txt < a.txt", "a.txt >> a.txt",
        "m.txt --queries a.txt -o a.txt"}) {
    const Ran ran = box_.Shell(std::string("bitmaze solve ") + arguments);
    EXPECT_EQ(ran.exit_code, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr("both an input and an output"));
    ASSERT_EQ(box_.Read("a.txt"), "S.G\n");
  }
}

TEST_F(LongRun, ShardsAreEvenAndJoinToTheWhole) {
  box_.Write("set/a.txt", MixedMazes(100));
  box_.Write("set/b.txt", MixedMazes(3));
  box_.Shell("gzip -1 < set/a.txt > set/c.gz");
  for (const char* start : {"bitmaze solve m.txt", "bitmaze solve set", "bitmaze solve set/b.txt",
                            "cat set/a.txt | bitmaze solve -"}) {
    const std::string command = start + kSteady + ",error -q";
    const Ran whole = box_.Shell(command);
    const size_t least = whole.Column("index").size() / 7;
    Ran joined = {.out = FirstLine(whole.out)};
    for (int shard = 0; shard < 7; ++shard) {
      const Ran part = box_.Shell(command + " --shard " + std::to_string(shard) + "/7");
      EXPECT_THAT(part.Column("index").size(), testing::AnyOf(least, least + 1));
      joined.out += part.out.substr(FirstLine(whole.out).size());
      joined.err += part.err;
    }
    EXPECT_TRUE(joined.out == whole.out && joined.err == whole.err) << start;
  }
}

}  // namespace
}  // namespace bitmaze
