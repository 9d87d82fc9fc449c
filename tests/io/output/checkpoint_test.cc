#include "app/jobs/resume/checkpoint.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/jobs/resume/fingerprint.h"
#include "engine/errors.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

Checkpoint SampleCheckpoint() {
  Checkpoint checkpoint = {.fingerprint = {{"--wall", "\t\n█"}, {"--keys", ""}},
                           .position = {{2, 0, 7}, int64_t{1} << 40, 5, 6, 9},
                           .rows = {100, "abc"},
                           .formats = {"text", "npy"}};
  checkpoint.statistics.by_status[3] = 2;
  checkpoint.statistics.solve_times.Add(1234);
  return checkpoint;
}

TEST(Checkpoint, ComesBackAsItWasSaved) {
  const Checkpoint saved = SampleCheckpoint();
  const Checkpoint loaded = DecodeCheckpoint(EncodeCheckpoint(saved));
  EXPECT_EQ(loaded.fingerprint, saved.fingerprint);
  EXPECT_EQ(loaded.position.path, saved.position.path);
  EXPECT_EQ(loaded.position.offset, saved.position.offset);
  EXPECT_EQ(loaded.statistics.solve_times.Quantile(0.5), 1234);
  EXPECT_EQ(EncodeCheckpoint(loaded), EncodeCheckpoint(saved));
}

TEST(Checkpoint, IsRefusedAfterAnyCutOrChangedByte) {
  const std::string text = EncodeCheckpoint(SampleCheckpoint());
  for (size_t at = 0; at < text.size(); ++at) {
    std::string changed = text;
    changed[at] ^= 1;
    EXPECT_THROW(DecodeCheckpoint(changed), BadInput) << at;
    EXPECT_THROW(DecodeCheckpoint(text.substr(0, at)), BadInput) << at;
  }
}

TEST(Checkpoint, NamesAnotherVersion) {
  EXPECT_THAT([] { DecodeCheckpoint("bitmaze checkpoint 7\n"); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("version 7")));
}

TEST(Fingerprint, OfALargeFolderIsSmallAndSeesEveryFile) {
  const Sandbox box;
  for (int i = 0; i < 1100; ++i) box.Write("set/" + std::to_string(i), "");
  const auto take = [&] {
    Fingerprint fingerprint;
    EXPECT_TRUE(AddInput(box.Path("set"), {box.Path("set/out.csv")}, fingerprint));
    return fingerprint;
  };
  const Fingerprint before = take();
  EXPECT_EQ(before.size(), 1);
  box.Write("set/out.csv", "rows");
  box.Write("set/README", "words");
  EXPECT_EQ(Differences(before, take()), "");
  box.Write("set/1099", "S.G");
  EXPECT_THAT(Differences(before, take()), testing::HasSubstr("set has changed"));
}

}  // namespace
}  // namespace bitmaze
