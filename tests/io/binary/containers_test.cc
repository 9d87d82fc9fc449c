#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/archives/archive.h"
#include "io/read/bytes/decompress.h"
#include "io/read/format.h"
#include "tests/io/binary/drawings.h"
#include "tests/support/binary_files.h"

namespace bitmaze {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

const NamedFiles& ThreeFiles() {
  static const NamedFiles kFiles = {{"b.txt", "S.#\n..E\n\nSE\n"},
                                    {"in/a.npy", MakeNpy("|u1", {1, 3}, {0, 1, 0})},
                                    {"in/c.png", MakePng({"E.S"})}};
  return kFiles;
}

std::vector<std::string> TheirMazes() { return {"S.#/..E", "SE", "S#E", "E.S"}; }

// Everything up to the end or the damage, read `step` bytes at a time.
std::pair<std::string, std::string> Unpack(const std::string& packed, size_t step) {
  const auto stream = Decompress(packed, StreamOf(BytesInMemory(packed)));
  std::string content;
  std::string piece(step, '\0');
  try {
    while (const size_t size = stream->Read(piece.data(), step)) content.append(piece, 0, size);
  } catch (const BadInput& error) {
    return {content, error.what()};
  }
  return {content, ""};
}

TEST(Compression, JoinsFramesAndKeepsTheBytesBeforeDamage) {
  std::mt19937 random(2);
  const std::string text = RandomDrawing(500, 600, random);
  for (const auto pack : {MakeGzip, MakeZstd}) {
    const std::string packed = pack(text);
    std::string bad_sum = packed;
    bad_sum[packed.size() - (pack == MakeGzip ? 5 : 1)] ^= 1;
    for (const size_t step : {size_t{1000}, size_t{1} << 17, size_t{1} << 20}) {
      EXPECT_TRUE(Unpack(packed + pack("") + pack("end"), step) ==
                  std::pair(text + "end", std::string()));

      const auto [start, cut] = Unpack(packed.substr(0, packed.size() * 3 / 4), step);
      EXPECT_THAT(cut, HasSubstr("cut short"));
      EXPECT_TRUE(text.starts_with(start));
      EXPECT_GT(start.size(), text.size() / 3);

      const auto [all, wrong] = Unpack(bad_sum, step);
      EXPECT_THAT(wrong, HasSubstr("checksum"));
      EXPECT_TRUE(all == text);

      EXPECT_THAT(Unpack(packed + "trailing text", step).second, HasSubstr("damaged"));
    }
  }
}

TEST(Archives, NestAndCompressInAnyOrder) {
  const std::string zip = MakeZip(ThreeFiles());
  const std::string tar = MakeTar(ThreeFiles());
  for (const std::string& file :
       {zip, MakeZip(ThreeFiles(), false), tar, MakeGzip(tar), MakeZstd(tar), MakeGzip(zip),
        MakeZip({{"t.tgz", MakeGzip(tar)}}), MakeZstd(MakeTar({{"z.zip", zip}}))}) {
    EXPECT_EQ(Drawings(file), TheirMazes());
  }
}

TEST(Archives, NameTheirMembersAndSkipWhatAFolderSkips) {
  const NamedFiles files = {{"set/", ""},          {"set/README", "Mazes"}, {"set/.hidden", "?"},
                            {"__MACOSX/m", "?"},   {"./set/m.txt", "SE\n"}, {"set/m.ans", "1\n"},
                            {"set/n.txt", "S.E\n"}};
  for (const std::string& file : {MakeZip(files), MakeTar(files)}) {
    Batch batch;
    ReadRecords({"all", BytesInMemory(file)}, {}, batch);
    std::vector<std::string> sources;
    sources.reserve(batch.records.size());
    for (const Record& record : batch.records) sources.push_back(record.origin->source);
    EXPECT_THAT(sources, ElementsAre("all/set/m.txt", "all/set/n.txt"));
  }
}

TEST(Archives, AZipMayHaveTheLongestComment) {
  for (const std::string& comment :
       {std::string(20'000, 'x'), std::string(65'535, 'x'), "PK\5\6" + std::string(30, 'x')}) {
    std::string zip = MakeZip(ThreeFiles());
    zip[zip.size() - 2] = static_cast<char>(comment.size());
    zip[zip.size() - 1] = static_cast<char>(comment.size() >> 8);
    EXPECT_EQ(Drawings(zip + comment), TheirMazes()) << comment.size();
  }
}

TEST(Archives, OpeningAZipsFilesInAnyOrderReadsItAFewTimesAtMost) {
  struct Counted : Bytes {
    size_t ReadSome(int64_t offset, char* out, size_t size) override {
      size = inner->ReadSome(offset, out, size);
      read += static_cast<int64_t>(size);
      return size;
    }
    std::optional<int64_t> size() const override { return inner->size(); }
    std::shared_ptr<Bytes> inner;
    int64_t read = 0;
  };
  constexpr int kFiles = 500;
  NamedFiles files = {{"folder/", ""}};
  for (int i = 0; i < kFiles; ++i) files.emplace_back(Cat(i), Cat(std::string(4000, '.'), i));
  const auto zip = std::make_shared<Counted>();
  zip->inner = BytesInMemory(MakeZip(files, false));
  const std::shared_ptr<Archive> archive = Archive::Zip(zip);
  for (int i = kFiles; i > 0; --i) {
    EXPECT_EQ(archive->Open(files[i].first)->ReadString(0, 5000), files[i].second);
  }
  EXPECT_LT(zip->read, 8 * *zip->size());
}

TEST(Archives, AWrongChecksumSpoilsOnlyItsOwnMember) {
  std::string zip = MakeZip({{"a", "S.E\n"}, {"b", "S..E\n"}, {"c", "S...E\n"}}, false);
  zip[zip.find("S..E") + 1] = '#';
  EXPECT_THAT(Drawings(zip), ElementsAre("S.E", HasSubstr("checksum"), "S...E"));
}

TEST(Archives, AWrongChecksumInALargeArrayIsReported) {
  constexpr int64_t kSide = 1100;
  const std::string array = MakeNpy("|u1", {kSide, kSide}, {}) + std::string(kSide * kSide, '\0');
  std::string npz = MakeZip({{"a.npy", array}}, false);
  npz[npz.size() / 2] = 1;
  const std::vector<std::string> found = Drawings(npz);
  ASSERT_FALSE(found.empty());
  EXPECT_THAT(found.back().substr(0, 99), HasSubstr("checksum"));
}

TEST(Archives, EveryCutIsReportedAfterTheMazesBeforeIt) {
  const std::string tar = MakeTar(ThreeFiles());
  for (const std::string& file :
       {MakeZip(ThreeFiles()), MakeZip(ThreeFiles(), false), tar, MakeGzip(tar), MakeZstd(tar)}) {
    // One block of zeros is enough to end a tar.
    const size_t needed = file.size() - (file == tar ? 512 : 0);
    for (size_t size = file == tar ? 288 : 4; size < needed; size += file == tar ? 32 : 3) {
      SCOPED_TRACE(testing::Message() << size << " of " << file.size());
      ExpectSoundOrReported(file.substr(0, size), TheirMazes());
      EXPECT_THAT(Drawings(file.substr(0, size)), Contains(HasSubstr("invalid: ")));
    }
    EXPECT_EQ(ExpectSoundOrReported(file.substr(0, needed - 1), TheirMazes()), 4U);
  }
}

TEST(Archives, NoFlippedBitInAZipChangesAMazeSilently) {
  const std::string zip = MakeZip(ThreeFiles());
  for (size_t at = 4; at < zip.size(); ++at) {
    SCOPED_TRACE(at);
    std::string flipped = zip;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    std::vector<std::string> found = Drawings(flipped);
    const size_t refusals =
        std::erase_if(found, [](const std::string& row) { return row.starts_with("invalid: "); });
    EXPECT_THAT(found, testing::IsSubsetOf(TheirMazes()));
    EXPECT_TRUE(refusals > 0 || found == TheirMazes());
  }
}

}  // namespace
}  // namespace bitmaze
