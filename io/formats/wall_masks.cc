// DiffThinker's mazes: the side, the start and the goal on a line each, and then a number for each
// cell, whose bits are its walls.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/text/line.h"
#include "io/read/format.h"
#include "io/read/numbers.h"
#include "io/read/walled_cells.h"

namespace bitmaze {
namespace {

constexpr int kNorthMask = 1, kSouthMask = 2, kWestMask = 4, kEastMask = 8;

// A word that is no count gives -1.
std::vector<int64_t> CountsIn(std::string_view line) {
  std::vector<int64_t> counts;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(line), absl::ByAnyChar(" \t\r\n,"), absl::SkipEmpty())) {
    counts.push_back(std::max<int64_t>(WholeNumberIn(FromAbsl(word)).value_or(-1), -1));
  }
  return counts;
}

bool IsMask(int64_t number) { return number >= 0 && number <= WalledCells::kAllWalls; }

class WallMasksDecoder : public Decoder {
 public:
  explicit WallMasksDecoder(Settings settings) : settings_(std::move(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    const std::vector<int64_t> first = CountsIn(cursor.PeekLine());
    if (first.empty()) return PassLine(cursor);
    builder.Begin(settings_, cursor.line());
    PassLine(cursor);
    if (first.size() != 1 || first[0] < 1 || first[0] > INT32_MAX)
      builder.Fail("expected the maze's side, alone on its line");
    if (!builder.failed()) ReadMaze(first[0], cursor, builder);
    while (builder.failed() && CountsIn(cursor.PeekLine()).size() > 1) PassLine(cursor);
    builder.Finish();
  }

 private:
  void ReadMaze(int64_t side, Cursor& cursor, RecordBuilder& builder) const {
    WalledCells maze(side, side, builder);
    for (const bool is_start : {true, false}) {
      const std::vector<int64_t> end = CountsIn(cursor.PeekLine());
      if (end.size() != 2)
        return builder.Fail("expected a cell, as its row and its column", cursor.line());
      const Cell cell = WrittenCell(settings_, end[0], end[1]);
      is_start ? builder.StateStart(cell, "start") : builder.StateGoal(cell, "goal");
      PassLine(cursor);
    }
    std::vector<uint8_t> masks;
    for (int64_t row = 0; row < side && !builder.failed(); ++row, PassLine(cursor)) {
      const std::vector<int64_t> line = CountsIn(cursor.PeekLine());
      if (std::ssize(line) != side || !std::ranges::all_of(line, IsMask)) {
        return builder.Fail(Cat("expected a row of ", side, " numbers from 0 to 15"),
                            cursor.line());
      }
      masks.insert(masks.end(), line.begin(), line.end());
    }
    maze.OpenByBits(
        [&](Cell cell) {
          const int mask = masks[cell.row * side + cell.col];
          return ((mask & kNorthMask) != 0 ? WalledCells::kNorth : 0) |
                 ((mask & kSouthMask) != 0 ? WalledCells::kSouth : 0) |
                 ((mask & kWestMask) != 0 ? WalledCells::kWest : 0) |
                 ((mask & kEastMask) != 0 ? WalledCells::kEast : 0);
        },
        builder);
  }

  Settings settings_;
};

// The three lines of the head, and a first row whose border is closed.
bool RecognisesWallMasks(std::string_view head, std::string_view /*name*/,
                         const Settings& settings) {
  head.remove_prefix(std::min(head.find_first_not_of(" \r\n"), head.size()));
  const auto take_line = [&head] {
    const std::string_view line = head.substr(0, head.find('\n'));
    head.remove_prefix(std::min(head.size(), line.size() + 1));
    return CountsIn(line);
  };
  constexpr size_t kLongestSide = 16;
  if (settings.wall || settings.open || head.find('\n') > kLongestSide) return false;
  const std::vector<int64_t> side = take_line();
  if (side.size() != 1 || side[0] < 1 || take_line().size() != 2 || take_line().size() != 2)
    return false;
  const std::vector<int64_t> row = take_line();
  return std::ssize(row) == side[0] && (row[0] & kWestMask) != 0 && (row.back() & kEastMask) != 0 &&
         std::ranges::all_of(row,
                             [](int64_t mask) { return IsMask(mask) && (mask & kNorthMask) != 0; });
}

}  // namespace

Format WallMasksFormat() {
  return {.name = "wall-masks",
          .summary = "DiffThinker's mazes: the side, the ends, and a number of wall bits a cell",
          .rank = Format::Rank::kKeyword,
          .is_text = true,
          .recognises = RecognisesWallMasks,
          .open = [](const Document& /*document*/, const Settings& settings) {
            return Opened{.decoder = std::make_shared<WallMasksDecoder>(settings),
                          .convention = "walls between cells: north 1, south 2, west 4, east 8"};
          }};
}

}  // namespace bitmaze
