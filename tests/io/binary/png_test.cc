#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include "absl/strings/str_split.h"
#include "tests/io/binary/drawings.h"
#include "tests/support/binary_files.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using PngType = PngForm::Type;

std::string PngOf(const std::string& drawing, PngForm form = {}) {
  return MakePng(absl::StrSplit(drawing, '/'), form);
}

TEST(Png, ReadsBlackAndWhiteInEveryForm) {
  std::mt19937 random(1);
  for (const auto [rows, cols] : std::vector<Shape>{{1, 2}, {3, 1}, {9, 13}, {5, 64}, {10, 131}}) {
    const std::string maze = RandomDrawing(rows, cols, random);
    std::string pixels = maze;
    pixels.front() = pixels.back() = '.';
    for (const auto& [type, depths] :
         std::vector<std::pair<PngType, std::vector<int>>>{{PngType::kGrey, {1, 2, 4, 8, 16}},
                                                           {PngType::kPalette, {1, 2, 4, 8}},
                                                           {PngType::kGreyAlpha, {8, 16}},
                                                           {PngType::kRgb, {8, 16}},
                                                           {PngType::kRgba, {8, 16}}}) {
      for (const int depth : depths) {
        for (const bool interlaced : {false, true}) {
          EXPECT_THAT(Drawings(PngOf(pixels, {type, depth, interlaced}),
                               {.from = Cell{0, 0}, .to = Cell{rows - 1, cols - 1}}),
                      ElementsAre(maze))
              << static_cast<int>(type) << " " << depth << " " << interlaced;
        }
      }
    }
  }
}

TEST(Png, ColoursMarkTheEndsAndThePath) {
  for (const PngType type : {PngType::kPalette, PngType::kRgba}) {
    const std::string file = PngOf("So#/_oE", {type});
    EXPECT_THAT(Drawings(file), ElementsAre("So#/.oE"));
    EXPECT_THAT(Drawings(file, {.red_starts = true}), ElementsAre("Eo#/.oS"));
    EXPECT_THAT(Drawings(PngOf("SyE", {type})),
                ElementsAre(HasSubstr("(255, 255, 0) at row 0, column 1")));
    EXPECT_THAT(Drawings(PngOf("S..", {type})), ElementsAre(HasSubstr("goal")));
  }
}

TEST(Png, UnmarkedEndsAreGapsInTheBorder) {
  EXPECT_THAT(Drawings(PngOf("#.##/..../##.#")), ElementsAre("#S##/..../##E#"));
  EXPECT_THAT(Drawings(PngOf("####/..../####")), ElementsAre("####/S..E/####"));
  for (const char* unclear : {"####/#..#/####", "#..#/#..#/####", "#.##/..../####"}) {
    EXPECT_THAT(Drawings(PngOf(unclear)), ElementsAre(HasSubstr("--from and --to"))) << unclear;
  }
}

TEST(Png, NamesOtherTypesOfImage) {
  EXPECT_THAT(Drawings("\xff\xd8\xff\xe0 JFIF"), ElementsAre(HasSubstr("JPEG")));
  EXPECT_THAT(Drawings("GIF89a\1\1"), ElementsAre(HasSubstr("GIF")));
}

TEST(Png, EveryCutAndFlippedBitIsReported) {
  const std::string file = PngOf("S.#/..E", {PngType::kPalette});
  for (size_t at = 4; at < file.size(); ++at) {
    std::string flipped = file;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    EXPECT_THAT(Drawings(flipped), ElementsAre(HasSubstr("damaged"))) << at;
    EXPECT_THAT(Drawings(file.substr(0, at)), ElementsAre(HasSubstr("damaged"))) << at;
  }
}

TEST(Png, AHugeHeaderIsRefused) {
  std::string file = PngOf("SE");
  const auto put = [&](size_t at, uint64_t value) {
    for (size_t i = 0; i < 4; ++i) file[at + i] = static_cast<char>(value >> (24 - 8 * i));
  };
  put(16, 1'000'000'000);
  put(20, 1'000'000'000);
  put(29, crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17));
  EXPECT_THAT(Drawings(file), ElementsAre(HasSubstr("--max-cells")));
}

}  // namespace
}  // namespace bitmaze
