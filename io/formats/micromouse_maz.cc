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
    const auto walls_at = [&](Cell cell) -> int {
      return static_cast<uint8_t>(
          bytes[static_cast<size_t>(kSide * cell.col + kSide - 1 - cell.row)]);
    };
    maze.OpenByBits(walls_at, builder);
    if (!builder.settings().ends) AddContestEnds(maze.shape(), builder);
  }

  const Settings settings_;
};

bool RecognisesMaz(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  // The first cell has the border to its south and west. Text mazes are sometimes named .maz too.
  constexpr int kCorner = WalledCells::kSouth | WalledCells::kWest;
  const auto is_walls = [](char byte) {
    return static_cast<uint8_t>(byte) <= WalledCells::kAllWalls;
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
