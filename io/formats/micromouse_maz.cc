// The 256-byte micromouse file. Byte 16x + y has the walls of the cell that is x to the east and
// y to the north of the bottom left.
#include <algorithm>
#include <memory>
#include <string_view>

#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/micromouse/contest_rules.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class MazDecoder : public Decoder {
 public:
  static constexpr int64_t kSide = 16;
  static constexpr size_t kBytes = kSide * kSide;
  static constexpr int kNorth = 1, kEast = 2, kSouth = 4, kWest = 8;
  static constexpr int kAllWalls = kNorth | kEast | kSouth | kWest;

  explicit MazDecoder(const Settings& settings) : settings_(MicromouseSettings(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    const std::string_view bytes = cursor.Peek(kBytes + 1);
    if (bytes.size() != kBytes) {
      throw BadInput(Cat("a .maz file has 256 bytes, but this one has ",
                         bytes.size() < kBytes ? Cat(bytes.size()) : "more"));
    }
    builder.Begin(settings_, 0);
    ReadWalls(bytes, builder);
    builder.Finish();
    cursor.Skip(kBytes);
  }

 private:
  static void ReadWalls(std::string_view bytes, RecordBuilder& builder) {
    WalledCells maze(kSide, kSide, builder);
    if (builder.failed()) return;
    const auto walls_at = [&](int64_t row, int64_t col) -> int {
      return static_cast<uint8_t>(bytes[static_cast<size_t>(kSide * col + kSide - 1 - row)]);
    };
    for (int64_t row = 0; row < kSide; ++row) {
      for (int64_t col = 0; col < kSide; ++col) {
        const int walls = walls_at(row, col);
        const bool north = (walls & kNorth) != 0;
        const bool west = (walls & kWest) != 0;
        if (walls > kAllWalls || (row > 0 && north != ((walls_at(row - 1, col) & kSouth) != 0)) ||
            (col > 0 && west != ((walls_at(row, col - 1) & kEast) != 0))) {
          return builder.Fail(Cat("the cell at row ", row, ", column ", col,
                                  walls > kAllWalls ? " has bits that are not walls"
                                                    : " disagrees with its neighbour about a wall",
                                  "; the file is damaged, or in another .maz dialect"));
        }
        if (row > 0 && !north) maze.OpenNorth({row, col});
        if (col > 0 && !west) maze.OpenWest({row, col});
      }
    }
    maze.AddContestEnds(builder);
  }

  const Settings settings_;
};

bool RecognisesMaz(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  // The first cell has the border to its south and west. Text mazes are sometimes named .maz too.
  constexpr int kCorner = MazDecoder::kSouth | MazDecoder::kWest;
  const auto is_walls = [](char byte) {
    return static_cast<uint8_t>(byte) <= MazDecoder::kAllWalls;
  };
  const auto walls = static_cast<size_t>(std::count_if(head.begin(), head.end(), is_walls));
  if (absl::EndsWithIgnoreCase(ToAbsl(name), ".maz")) return walls > head.size() * 3 / 4;
  return head.size() == MazDecoder::kBytes && walls == head.size() &&
         (head[0] & kCorner) == kCorner;
}

Opened OpenMaz(const Document& /*document*/, const Settings& settings) {
  Opened opened;
  opened.decoder = std::make_shared<MazDecoder>(settings);
  opened.convention = "walls between cells, bottom left to the centre";
  return opened;
}

}  // namespace

Format MicromouseMazFormat() {
  return {.name = "micromouse-maz",
          .summary = "a 16x16 micromouse maze in 256 bytes",
          .rank = Format::Rank::kMagicNumber,
          .recognises = RecognisesMaz,
          .open = OpenMaz};
}

}  // namespace bitmaze
