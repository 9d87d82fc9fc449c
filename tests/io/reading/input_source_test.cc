#include "io/read/input_source.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/archives/one_member.h"
#include "tests/support/awkward_text.h"
#include "tests/support/program.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

using Sketches = std::vector<std::string>;

class Collector : public Job, public Sink {
 public:
  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<Idle>(); }
  void Commit(Batch& batch, bool /*whole*/) override {
    for (const Record& record : batch.records) sketches.push_back(PlacedSketch(record));
    ends.push_back(batch.end);
  }

  Sketches sketches;
  std::vector<Position> ends;

 private:
  struct Idle : Worker {
    bool Process(Batch& /*batch*/) override { return true; }
  };
};

Collector Collect(InputSource& source, int threads) {
  Collector collector;
  RunPipeline(source, collector, collector, {.threads = threads});
  return collector;
}

Collector Collect(const std::string& path, int threads, const InputSource::Part& part = {}) {
  return Collect(*InputSource::OfPaths({path}, {}, part), threads);
}

Sketches InOnePass(const Document& document) {
  Batch batch;
  ReadRecords(document, {}, batch);
  Sketches sketches;
  for (const Record& record : batch.records) sketches.push_back(PlacedSketch(record));
  return sketches;
}

// Small files, one of them with too many mazes for a group, around a large one.
Sketches WriteMixedFolder(const Sandbox& box) {
  Sketches expected;
  for (int file = 100; file < 200; ++file) {
    std::string text = file % 17 == 0 ? "" : "S.E\n\nS#\n";
    for (int maze = 0; file % 40 == 1 && maze < 3000; ++maze) text += "\n0\n";
    const std::string name = Cat("set/", file / 30, "/", file, ".txt");
    box.Write(name, file == 150 ? AwkwardText(1, 700'000) : text);
    for (std::string& sketch : InOnePass(DocumentAt(box.Path(name))))
      expected.push_back(std::move(sketch));
  }
  return expected;
}

TEST(InputSource, RangesGiveWhatOnePassGives) {
  const Sandbox box;
  for (uint32_t seed = 0; seed < 2; ++seed) {
    const std::string text = AwkwardText(3 * seed, 3'000'000);
    box.Write("mazes.txt", text);
    const std::string path = box.Path("mazes.txt");
    const Sketches expected = InOnePass(DocumentAt(path));
    ASSERT_GT(expected.size(), 1000);
    EXPECT_TRUE(Collect(path, 1 + 3 * seed).sketches == expected) << seed;
    const Document piped = {path, Trickle(text, 5000)};
    const auto source = InputSource::OfMembers(std::make_unique<AtMostOneMember>(piped, 0), {});
    EXPECT_TRUE(Collect(*source, 4 - 3 * seed).sketches == expected) << seed;
  }
}

// A wrong guess changes no record, but costs the other threads their work.
TEST(InputSource, TheGuessAtATextMazesStartIsRightAtAnyWidth) {
  for (const size_t width : {5, 255, 256, 300, 2000}) {
    const std::string row = std::string(width, '0') + "\n";
    const std::string maze = row + row + row + "\n";
    const std::string text = maze + maze + maze;
    const Opened opened = OpenDocument({"m.txt", BytesInMemory(text)}, {});
    const int64_t start = std::ssize(maze);
    const int64_t first = std::max<int64_t>(start - Cursor::kLookBack, 0);
    EXPECT_EQ(opened.decoder->GuessStart(text.substr(first), first, start), start) << width;
  }
}

TEST(InputSource, BufferingNeverChangesARecord) {
  const std::string text = AwkwardText(5, 200'000);
  EXPECT_TRUE(InOnePass({"m", Trickle(text, 7)}) == InOnePass({"m", BytesInMemory(text)}));
}

TEST(InputSource, DamageKeepsTheMazesBeforeItAndNotTheOneItCuts) {
  EXPECT_THAT(InOnePass({"m", Trickle("00\n00\n\n000\n000\n", 4, true)}),
              testing::ElementsAre("m 0 1 S./.E", "m 1 6 !6: damaged"));
}

TEST(InputSource, GoesOnFromTheEndOfAnyBatch) {
  const Sandbox box;
  const Sketches expected = WriteMixedFolder(box);
  const Collector whole = Collect(box.Path("set"), 4);
  ASSERT_TRUE(whole.sketches == expected);
  for (size_t i = 0; i < whole.ends.size(); i += 1 + whole.ends.size() / 6) {
    const Position& end = whole.ends[i];
    const Sketches rest = Collect(box.Path("set"), 2, {.from = end}).sketches;
    EXPECT_TRUE(rest == Sketches(expected.begin() + end.ordinal, expected.end())) << end.ordinal;
  }
}

TEST(InputSource, CostlyRecordsComeInSmallBatches) {
  const Sandbox box;
  std::string text;
  for (int maze = 0; maze < 300; ++maze) text += "S.E\n\n";
  box.Write("small.txt", text);
  const auto largest_batch = [&](int64_t ns_per_record) {
    const auto source = InputSource::OfPaths({box.Path("small.txt")}, {}, {});
    size_t largest = 0;
    for (Batch batch; source->Claim(batch); batch.Clear()) {
      source->Load(batch);
      source->Settle(batch);
      source->Processed(batch, std::ssize(batch.records) * ns_per_record);
      largest = std::max(largest, batch.records.size());
    }
    return largest;
  };
  EXPECT_EQ(largest_batch(1'000'000'000), 1);
  EXPECT_GT(largest_batch(1000), 200);
}

TEST(InputSource, ShardsAreEvenAndJoin) {
  const Sandbox box;
  const Sketches expected = WriteMixedFolder(box);
  Sketches joined;
  for (const InputSource::Part& part : FindShards({box.Path("set")}, {}, 7, {})) {
    const Sketches shard = Collect(box.Path("set"), 2, part).sketches;
    EXPECT_NEAR(shard.size(), expected.size() / 7.0, 1);
    joined.insert(joined.end(), shard.begin(), shard.end());
  }
  EXPECT_TRUE(joined == expected);
}

TEST(InputSource, AWalkSkipsAndCountsWhatIsNoMaze) {
  const Sandbox box;
  for (const char* name :
       {"b.txt", "a/z.txt", ".hidden", "README", "LICENCE.txt", "notes.md", "b.ans", "out.csv"}) {
    box.Write(Cat("set/", name), "S.E\n");
  }
  std::filesystem::create_directory_symlink("..", box.Path("set/a/up"));
  std::filesystem::create_symlink("nowhere", box.Path("set/c.txt"));
  const auto source = InputSource::OfPaths({box.Path("set")}, {}, {}, {box.Path("set/out.csv")});
  EXPECT_THAT(Collect(*source, 1).sketches,
              testing::ElementsAre(testing::EndsWith("set/a/z.txt 0 1 S.E"),
                                   testing::EndsWith("set/b.txt 0 1 S.E"),
                                   testing::HasSubstr("set/c.txt 0 0 !0: No such file")));
  EXPECT_EQ(source->report().skipped_files, 7);
  EXPECT_THROW(InputSource::OfPaths({box.Path("missing")}, {}, {}), FileError);
}

}  // namespace
}  // namespace bitmaze
