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

TEST(Png, AWhiteMarginIsNoWayRound) {
  EXPECT_THAT(Drawings(PngOf("......./.#####./.S.#.E./.#####./.......")),
              ElementsAre("#######/#######/#S.#.E#/#######/#######"));
  EXPECT_THAT(Drawings(PngOf(".#.###/.#...#/.###.#")), ElementsAre("##S###/##...#/####E#"));
}

TEST(Png, CellsOfSeveralPixelsNeedTheirSize) {
  const std::string file =
      PngOf(".........../.##..######/.##..######/.##......##/.##......##/.######..##/.######..##");
  EXPECT_THAT(Drawings(file), ElementsAre(HasSubstr("--cell-size 2")));
  EXPECT_THAT(Drawings(file, {.cell_size = Shape{2, 2}}), ElementsAre("#S###/#...#/###E#"));
}

TEST(Png, TheLightPixelsMayBeTheWalls) {
  for (const PngForm form : {PngForm{PngType::kGrey, 1}, {PngType::kGrey, 8}, {PngType::kRgb}}) {
    const std::string file = PngOf(".#.../.###./...#.", form);
    EXPECT_THAT(Drawings(file), ElementsAre(HasSubstr("--wall 255")));
    EXPECT_THAT(Drawings(file, {.wall = "255"}), ElementsAre("#S###/#...#/###E#"));
  }
}

std::string PngChunk(const std::string& type, const std::string& data) {
  const auto big_endian = [](uint64_t value) {
    return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                       static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

TEST(Png, OnlyChecksumsAndPixelsMustBeSound) {
  constexpr size_t kFraming = 12;  // Of a chunk, and all of the last one.
  const std::string file = PngOf("S.E", {PngType::kRgba});
  const size_t first = file.find("IDAT") - 4;
  const std::string pixels = file.substr(first + 8, file.size() - first - 2 * kFraming);
  const auto with = [&](const std::string& chunks) {
    return Drawings(file.substr(0, first) + chunks + PngChunk("IEND", ""));
  };
  const std::string sound = PngChunk("IDAT", pixels);
  EXPECT_THAT(with(PngChunk("tEXt", std::string(8'100'000, 'x')) + sound), ElementsAre("S.E"));
  EXPECT_THAT(with(PngChunk("tRNS", "") + sound), ElementsAre("S.E"));
  EXPECT_THAT(with(PngChunk("IDAT", pixels + "xx")), ElementsAre("S.E"));
  const std::string unchecked = pixels.substr(0, pixels.size() - 4);
  EXPECT_THAT(with(PngChunk("IDAT", unchecked + "sum!")), ElementsAre(HasSubstr("damaged")));
  EXPECT_THAT(with(PngChunk("IDAT", unchecked) + PngChunk("IDAT", "sum!")),
              ElementsAre(HasSubstr("damaged")));
}

TEST(Pgm, IsReadLikePng) {
  using std::string_literals::operator""s;
  const Settings corners = {.ends = Ends::kCorners};
  for (const std::string& file : {"P5\n# a map\n3 1\n255\n\xfe\x0a\xff"s, "P2 3 1 15\n15 0 14\n"s,
                                  "P5 3 1 65535 \xff\0\0\xff\xf0\0"s}) {
    EXPECT_THAT(Drawings(file + file, corners), ElementsAre("S#E", "S#E")) << file;
    EXPECT_THAT(Drawings(file.substr(0, file.size() - 3), corners),
                ElementsAre(HasSubstr("cut short")));
  }
}

TEST(Pgm, AMiddlingGreyNeedsAThreshold) {
  const std::string file = "P2 3 1 255 254 205 254";
  EXPECT_THAT(Drawings(file, {.ends = Ends::kCorners}), ElementsAre(HasSubstr("--threshold")));
  EXPECT_THAT(Drawings(file, {.threshold = 206, .ends = Ends::kCorners}), ElementsAre("S#E"));
  EXPECT_THAT(Drawings(file, {.threshold = 205, .ends = Ends::kCorners}), ElementsAre("S.E"));
}

TEST(OtherFiles, AreOneRefusalThatSaysWhatToDo) {
  using std::string_literals::operator""s;
  EXPECT_THAT(Drawings(MakeZip({{"[Content_Types].xml", "<a/>"}, {"xl/workbook.xml", "<a/>"}})),
              ElementsAre(HasSubstr("CSV")));
  EXPECT_THAT(Drawings("PAR1\x15\0\x15PAR1"s), ElementsAre(HasSubstr("Python")));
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
