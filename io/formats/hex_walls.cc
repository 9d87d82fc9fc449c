// The mazes of the 42 school: a hex digit a cell, whose bits are its walls. Under an empty line
// come the start and the goal as x,y, and perhaps a path in the letters N, E, S and W.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/text/line.h"
#include "io/read/format.h"
#include "io/read/numbers.h"
#include "io/read/walled_cells.h"

namespace bitmaze {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEFabcdef";

bool IsMadeOf(std::string_view line, std::string_view bytes) {
  return !line.empty() && line.find_first_not_of(bytes) == std::string_view::npos;
}

int WallBits(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

class HexWallsDecoder : public Decoder {
 public:
  explicit HexWallsDecoder(Settings settings) : settings_(std::move(settings)) {
    if (!settings_.cells) settings_.cells = {.col_first = true};
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    if (Peek(cursor).empty()) return PassLine(cursor);
    builder.Begin(settings_, cursor.line());
    std::vector<std::string> rows;
    for (int64_t bytes = 0; !Peek(cursor).empty(); PassLine(cursor)) {
      const std::string_view row = Peek(cursor);
      if (!IsMadeOf(row, kHexDigits) || (!rows.empty() && row.size() != rows[0].size())) {
        builder.Fail("expected a row of hex digits, as wide as the first", cursor.line());
      }
      if ((bytes += std::ssize(row)) > settings_.limits.record_bytes) {
        builder.Refuse(Refusal::kLimit,
                       Cat("the maze is longer than ", settings_.limits.record_bytes,
                           " bytes; raise --max-record-bytes"));
      }
      if (!builder.failed()) rows.emplace_back(row);
    }
    if (!builder.failed()) ReadWalls(rows, builder);
    ReadRoute(cursor, builder);
    builder.Finish();
  }

 private:
  static std::string_view Peek(Cursor& cursor) {
    return WithoutPadding(WithoutLineEnd(cursor.PeekLine()));
  }

  static void ReadWalls(const std::vector<std::string>& rows, RecordBuilder& builder) {
    const auto walls_at = [&](Cell cell) { return WallBits(rows[cell.row][cell.col]); };
    WalledCells(std::ssize(rows), std::ssize(rows[0]), builder).OpenByBits(walls_at, builder);
  }

  void ReadRoute(Cursor& cursor, RecordBuilder& builder) const {
    while (!cursor.AtEnd() && Peek(cursor).empty()) PassLine(cursor);
    for (const bool is_start : {true, false}) {
      const std::string_view line = Peek(cursor);
      const size_t comma = line.find(',');
      if (comma == std::string_view::npos)
        return builder.Fail("the start and the goal must follow the rows, as x,y");
      const std::optional<int64_t> x = WholeNumberIn(line.substr(0, comma));
      const std::optional<int64_t> y = WholeNumberIn(line.substr(comma + 1));
      if (!x || !y) builder.Fail("expected a cell, as x,y", cursor.line());
      const Cell cell = WrittenCell(settings_, x.value_or(0), y.value_or(0));
      is_start ? builder.StateStart(cell, "start") : builder.StateGoal(cell, "goal");
      PassLine(cursor);
    }
    if (!IsMadeOf(Peek(cursor), "NESW")) return;
    builder.SetAnswerText(absl::StrReplaceAll(ToAbsl(Peek(cursor)),
                                              {{"N", "U"}, {"E", "R"}, {"S", "D"}, {"W", "L"}}));
    PassLine(cursor);
  }

  Settings settings_;
};

// The border shows in the bits: the top row has walls to the north, and each row one to the west.
bool RecognisesHexWalls(std::string_view head, std::string_view /*name*/,
                        const Settings& settings) {
  const auto take_line = [&head] {
    const std::string_view line = head.substr(0, head.find('\n'));
    head.remove_prefix(std::min(head.size(), line.size() + 1));
    return WithoutPadding(WithoutLineEnd(line));
  };
  head.remove_prefix(std::min(head.find_first_not_of(" \r\n"), head.size()));
  std::string_view line = take_line();
  if (settings.wall || settings.open || !IsMadeOf(line, "13579BDFbdf") ||
      WallBits(line[0]) < WalledCells::kWest)
    return false;
  while (!head.empty() && IsMadeOf(line = take_line(), kHexDigits)) {
    if (WallBits(line[0]) < WalledCells::kWest) return false;
  }
  while (!head.empty() && line.empty()) line = take_line();
  // A large maze fills the whole head.
  return line.find(',') != std::string_view::npos ||
         (head.empty() && line.size() > 1 && IsMadeOf(line, kHexDigits));
}

Opened OpenHexWalls(const Document& /*document*/, const Settings& settings) {
  return {.decoder = std::make_shared<HexWallsDecoder>(settings),
          .convention = "walls between cells: north 1, east 2, south 4, west 8"};
}

}  // namespace

Format HexWallsFormat() {
  return {.name = "hex-walls",
          .summary = "a hex digit of wall bits a cell, then the ends as x,y",
          .rank = Format::Rank::kKeyword,
          .is_text = true,
          .recognises = RecognisesHexWalls,
          .open = OpenHexWalls};
}

}  // namespace bitmaze
