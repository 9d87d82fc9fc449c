// A file that exists is whole, and its name says what it holds.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "tests/cli/mazes.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::HasSubstr;

class Writing : public testing::Test {
 protected:
  static constexpr const char* kEarlier = "index,length\n0,7\n";

  Writing() {
    box_.Write("a.txt", "S.E\n");
    box_.Write("b.txt", "S..E\n");
    box_.Write("out.csv", kEarlier);
  }

  bool Exists(const std::string& name) const { return std::filesystem::exists(box_.Path(name)); }

  void ExpectRefusal(const std::string& command, const std::string& cause) const {
    const Ran ran = box_.Shell(command);
    EXPECT_EQ(ran.exit_code, 2) << command;
    EXPECT_THAT(ran.err, HasSubstr(cause)) << command;
    EXPECT_EQ(box_.Read("a.txt"), "S.E\n") << command;
    EXPECT_EQ(box_.Read("out.csv"), kEarlier) << command;
  }

  // `name` gets the right content under a wrong checksum.
  void WriteCorruptGzip(const std::string& name, const std::string& producer) const {
    std::string packed = box_.Shell(producer + " | gzip -1").out;
    packed[packed.size() - 6] ^= 1;
    box_.Write(name, packed);
  }

  Sandbox box_;
};

TEST_F(Writing, TheExtensionChoosesTheFormat) {
  const std::string solve =
      "bitmaze solve -q a.txt --columns source,length,path,shortest_paths,id ";
  const std::string json =
      R"({"source":"a.txt","length":2,"path":"RR","shortest_paths":"1","id":null})"
      "\n";
  EXPECT_EQ(box_.Shell(solve + "-o r.jsonl; cat r.jsonl").out, json);
  EXPECT_EQ(box_.Shell(solve + "--output-format jsonl").out, json);
  EXPECT_EQ(box_.Shell(solve + "-o r.JSONL.gz; gzip -d < r.JSONL.gz").out, json);
  EXPECT_EQ(box_.Shell(solve + "-o r.tsv; cat r.tsv").out,
            "source\tlength\tpath\tshortest_paths\tid\na.txt\t2\tRR\t1\t\n");
  // The program's own reader checks the zstd frames.
  box_.Shell("bitmaze solve a.txt b.txt --columns path -o r.csv.zst");
  EXPECT_TRUE(box_.Read("r.csv.zst").starts_with("\x28\xb5\x2f\xfd"));
  EXPECT_EQ(box_.Shell("bitmaze check a.txt b.txt --answers r.csv.zst").exit_code, 0);

  ExpectRefusal(solve + "-o r.parquet", "Parquet");
  ExpectRefusal(solve + "-o r.xlsx.gz", "not .xlsx");
  ExpectRefusal(solve + "--distances d.npz", "not .npz");
  ExpectRefusal(solve + "-o out.csv --output-format tsv", "contradicts");
}

TEST_F(Writing, OnlyAnEarlierOutputIsReplaced) {
  for (const char* start : {"solve --stats", "solve -o", "solve --distances", "paths -o",
                            "check -o", "profile --report", "profile -o"}) {
    ExpectRefusal(std::string("bitmaze ") + start + " a.txt b.txt", "--force");
  }
  box_.Write("trips.csv", "start_row,start_col,goal_row,goal_col\n0,0,0,1\n");
  ExpectRefusal("bitmaze solve a.txt -o trips.csv", "--force");
  box_.Write("set.jsonl", "{\"id\":\"a\",\"grid\":[\"SE\"]}\n");
  ExpectRefusal("bitmaze solve a.txt -o set.jsonl", "--force");
  ExpectRefusal("bitmaze generate open --size 3 -o set.jsonl", "--force");
  EXPECT_EQ(box_.Shell("bitmaze solve a.txt -o set.jsonl --force").exit_code, 0);

  for (const char* command :
       {"solve a.txt -o r.jsonl.zst --stats s.json --distances d.npy", "paths a.txt -o r.tsv",
        "solve a.txt -o r.tsv --stats s.csv", "profile a.txt -o p.json --report p.html",
        "generate open --size 3 -o g.txt", "generate open --size 3 -o g.npy", "show a.txt -o p.png",
        "show a.txt -o p.svg", "show a.txt --distances -o p.txt"}) {
    const std::string once = std::string("bitmaze ") + command;
    EXPECT_EQ(box_.Shell(once + " && " + once).exit_code, 0) << command;
  }
}

TEST_F(Writing, NotEvenForceReplacesWhatTheRunReads) {
  box_.Write("set/m.txt", "S.E\n");
  box_.Write("maps/d.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  box_.Write("maps/d.scen", "version 1\n0\td.map\t3\t1\t0\t0\t2\t0\t2\n");
  box_.Shell(
      "bitmaze generate open --size 3 -o inputs.npy; cp inputs.npy labels.npy; ln -s maps/d.map "
      "map");
  box_.Shell("ln -s labels.npy labels; cp a.txt x.partial");
  for (const char* arguments :
       {"solve set -o set/m.txt", "show set -o set/m.txt", "solve maps -o map",
        "solve maps/d.scen --stats map", "check inputs.npy -o labels", "solve x.partial -o x"}) {
    ExpectRefusal(std::string("bitmaze ") + arguments + " --force", "both an input and an output");
  }
}

TEST_F(Writing, AnEmptyValueDoesNotTakeTheNextWord) {
  for (const char* option : {"--output=", "--stats=", "--field="}) {
    ExpectRefusal(std::string("bitmaze solve ") + option + " a.txt b.txt", "the value is empty");
  }
}

TEST_F(Writing, AnOptionIsNotAnsweredWithItsOpposite) {
  EXPECT_THAT(box_.Shell("bitmaze generate open --insolvable").err,
              testing::Not(HasSubstr("--solvable")));
  EXPECT_THAT(box_.Shell("bitmaze generate open --solvabel").err, HasSubstr("mean --solvable"));
}

TEST_F(Writing, AFailedRunLeavesTheEarlierFile) {
  ExpectRefusal("false | bitmaze solve - -o out.csv", "out.csv stays as it was");
  ExpectRefusal("echo '<h1>404</h1>' | bitmaze solve - -o out.csv", "out.csv stays as it was");
  ExpectRefusal("false | bitmaze solve - -o new.csv", "new.csv is not written");
  EXPECT_FALSE(Exists("new.csv") || Exists("new.csv.partial") || Exists("out.csv.partial"));

  box_.Write("many.txt", Repeated("S.E\n\n", 5000));
  ExpectRefusal("ulimit -f 2; bitmaze solve many.txt -o out.csv", "cannot write");
  ExpectRefusal("ulimit -f 2; bitmaze generate open --size 99 -o a.txt", "cannot write");
  EXPECT_FALSE(Exists("a.txt.partial"));
}

// The first run waits for a pipe, so it is sure to be under way.
constexpr const char* kWaitingRun =
    "mkfifo feed; exec 3<>feed; bitmaze solve - -o out.csv --columns length <feed 3>&- & "
    "yes S.E$(printf %096d 0 | tr 0 .)$'\\n' | head -n 60000 >&3; "
    " until test -s out.csv.partial; do sleep 0.01; done; ";

TEST_F(Writing, ASecondRunOnTheSameOutputIsRefused) {
  const Ran ran = box_.Shell(std::string(kWaitingRun) +
                             "bitmaze solve b.txt -o out.csv; echo $?; cat out.csv; "
                             "exec 3>&-; wait $!; sort -u out.csv");
  EXPECT_EQ(ran.out, std::string("2\n") + kEarlier + "2\nlength\n");
  EXPECT_THAT(ran.err, HasSubstr("another run is writing it"));
}

TEST_F(Writing, ASignalLeavesTheEarlierFile) {
  for (const char* signal : {"KILL", "TERM"}) {
    box_.Shell(std::string("rm -f feed *.partial; ") + kWaitingRun + "kill -" + signal +
               " $!; wait");
    EXPECT_EQ(box_.Read("out.csv"), kEarlier) << signal;
  }
}

TEST_F(Writing, ABackgroundJobOfAScriptIgnoresCtrlC) {
  EXPECT_EQ(box_.Shell(std::string(kWaitingRun) + "kill -INT $!; exec 3>&-; wait $!").exit_code, 0);
}

TEST_F(Writing, ALinkAndThePermissionsSurvive) {
  const Ran ran = box_.Shell(
      "chmod 640 out.csv; ln -s out.csv link; bitmaze solve a.txt --columns length -o link; "
      "test -L link && ls -l out.csv | cut -c1-10 && cat out.csv");
  EXPECT_EQ(ran.out, "-rw-r-----\nlength\n2\n");
}

TEST_F(Writing, RowsOfAStreamThatFailsItsChecksumAreWithdrawn) {
  box_.Write("many.txt", Repeated("S.E\n\n", 40000));
  WriteCorruptGzip("large.gz", "cat many.txt");
  WriteCorruptGzip("small.gz", "cat b.txt");
  WriteCorruptGzip("set.tar.gz", "tar c a.txt many.txt");
  const std::string solve =
      "bitmaze solve a.txt large.gz small.gz set.tar.gz b.txt --columns source,status ";
  const std::string last_rows = "small.gz,invalid\nset.tar.gz,invalid\nb.txt,solved\n";
  EXPECT_EQ(box_.Shell(solve + "-o r.csv").exit_code, 1);
  EXPECT_EQ(box_.Read("r.csv"), "source,status\na.txt,solved\nlarge.gz,invalid\n" + last_rows);
  EXPECT_EQ(box_.Shell(solve + "--shard 1/2").out, "source,status\n" + last_rows);
  EXPECT_EQ(box_.Shell("cat large.gz | bitmaze solve - --columns status -o p.csv; cat p.csv").out,
            "status\ninvalid\n");
  ExpectRefusal(solve, "Its rows may be wrong");

  // The checkpoint remembers a stream that an earlier attempt found corrupt.
  const std::string resuming = "bitmaze solve small.gz many.txt --columns status -o q.csv --resume";
  ExpectRefusal("ulimit -f 100; " + resuming, "run the same command again");
  EXPECT_TRUE(box_.Shell(resuming + "; cat q.csv").out ==
              "status\ninvalid\n" + Repeated("solved\n", 40000));
}

TEST_F(Writing, AnInputThatChangesEndsTheRun) {
  box_.Write("many.txt", Repeated("S.E\n\n", 400000));
  // The run waits for the reader of its rows, which changes the input first.
  ExpectRefusal(
      "set -o pipefail; bitmaze solve many.txt --threads 1 | "
      "{ read; printf SE. | dd of=many.txt conv=notrunc; cat >/dev/null; }",
      "many.txt changed while it was read");
}

}  // namespace
}  // namespace bitmaze
