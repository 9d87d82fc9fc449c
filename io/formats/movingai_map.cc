// A Moving AI map: the lines "type octile", "height H", "width W" and "map", then H rows of W
// cells.
#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "engine/cat.h"
#include "io/formats/movingai/scenario_line.h"
#include "io/read/format.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {
namespace {

// What follows `key` and a space on a line of the header.
std::optional<std::string_view> MapHeaderValue(std::string_view line, std::string_view key) {
  line = TrimFields(line);
  if (line.size() <= key.size() || !absl::ascii_isblank(line[key.size()]) ||
      !absl::StartsWithIgnoreCase(ToAbsl(line), ToAbsl(key))) {
    return std::nullopt;
  }
  return TrimFields(line.substr(key.size()));
}

constexpr char kWater = 'W';

// S, G and E are terrain here, so there are no marks but those that the user names. Beside a lone
// --wall or --open, all other terrain is the opposite.
Settings WithTerrain(Settings settings) {
  if (!settings.ends)
    settings.ends = Ends::kCorners;  // A map's border is no frame with ends in it.
  std::string named =
      absl::AsciiStrToUpper(settings.wall.value_or("") + settings.open.value_or(""));
  for (std::optional<std::string>* const mark :
       {&settings.start, &settings.goal, &settings.lever}) {
    if (!*mark) mark->emplace();
    named += absl::AsciiStrToUpper(**mark);
  }
  const auto unnamed = [&](std::string symbols) {
    std::erase_if(symbols, [&](char symbol) { return named.find(symbol) != std::string::npos; });
    return symbols;
  };
  if (!settings.wall && !settings.open) {
    settings.wall = unnamed("@OTW");
    settings.open = unnamed(".GSE");
  } else if (!settings.wall || !settings.open) {
    (settings.wall ? settings.open : settings.wall) = unnamed(".GSE@OTW");
  }
  return settings;
}

// Water is a wall to a route on land, and the only floor of a route that starts in it.
class Water {
 public:
  explicit Water(int64_t cols) : cols_(cols) {}

  // `text` holds whole rows, from `first_row` on, each `pitch` bytes from the last.
  void Add(std::string_view text, int64_t first_row, int64_t pitch) {
    for (size_t at = text.find(kWater); at != std::string_view::npos;
         at = text.find(kWater, at + 1)) {
      const int64_t first = (first_row + static_cast<int64_t>(at) / pitch) * WordsPerRow(cols_);
      if (first >= std::ssize(words_)) words_.resize(first + WordsPerRow(cols_));
      SetBit(&words_[first], static_cast<int64_t>(at) % pitch);
    }
  }

  void GiveTo(RecordBuilder& builder) {
    if (words_.empty() || builder.failed()) return;
    words_.resize(builder.grid().word_count());
    builder.SetOtherTerrain(builder.arena().Copy<uint64_t>(words_).data());
  }

 private:
  int64_t cols_;
  std::vector<uint64_t> words_;
};

class MapDecoder : public Decoder {
 public:
  explicit MapDecoder(const Settings& settings)
      : settings_(WithTerrain(settings)),
        alphabet_(settings_),
        has_water_(!settings.wall && !settings.open &&
                   alphabet_.Of(kWater).role == Symbol::Role::kWall) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment*) const override {
    if (PeekFilledLine(cursor).empty()) return;
    builder.Begin(settings_, cursor.line());
    const Shape size = ReadHeader(cursor, builder);
    if (!builder.failed()) ReadRows(size, cursor, builder);
    while (!AtEndOfMap(cursor)) PassLine(cursor);
    builder.Finish();
  }

 private:
  static void PassLine(Cursor& cursor) {
    const std::string_view line = cursor.PeekLine();
    cursor.Skip(line.size(), line.ends_with('\n') ? 1 : 0);
  }

  // Passes empty lines, and returns the next one trimmed; empty only at the end.
  static std::string_view PeekFilledLine(Cursor& cursor) {
    while (!cursor.AtEnd() && TrimFields(cursor.PeekLine()).empty()) PassLine(cursor);
    return TrimFields(cursor.PeekLine());
  }

  static bool AtEndOfMap(Cursor& cursor) {
    const std::string_view line = PeekFilledLine(cursor);
    return line.empty() || MapHeaderValue(line, "type");
  }

  static Shape ReadHeader(Cursor& cursor, RecordBuilder& builder) {
    const auto fail = [&](std::string_view cause) { builder.Fail(cause, cursor.line()); };
    if (const auto type = MapHeaderValue(PeekFilledLine(cursor), "type")) {
      if (!absl::EqualsIgnoreCase(ToAbsl(*type), "octile")) {
        fail("only maps of \"type octile\" are supported; others encode their cells otherwise");
      }
      PassLine(cursor);
    }
    const auto read_side = [&](std::string_view key, int64_t& side) {
      const std::optional<std::string_view> value = MapHeaderValue(PeekFilledLine(cursor), key);
      if (!value || side != 0) return false;
      if (!absl::SimpleAtoi(ToAbsl(*value), &side) || side <= 0) {
        fail(Cat("the ", key, " must be a whole number above 0"));
      }
      return true;
    };
    Shape size;
    while (read_side("height", size.rows) || read_side("width", size.cols)) PassLine(cursor);
    if (size.rows > 0 && size.cols > 0 &&
        absl::EqualsIgnoreCase(ToAbsl(PeekFilledLine(cursor)), "map")) {
      PassLine(cursor);
    } else {
      fail("expected the lines \"type octile\", \"height H\", \"width W\" and \"map\"");
    }
    return size;
  }

  void ReadRows(Shape size, Cursor& cursor, RecordBuilder& builder) const {
    SymbolRows rows(alphabet_, builder);
    Water water(size.cols);
    while (!builder.failed() && !AtEndOfMap(cursor)) {
      if (rows.rows() == size.rows) {
        return builder.Fail(Cat("the map has more rows than its height of ", size.rows),
                            cursor.line());
      }
      const std::string_view line = cursor.PeekLine();
      const std::string_view gap = line.ends_with("\r\n") ? "\r\n" : "\n";
      if (std::ssize(line) - std::ssize(gap) == size.cols) {
        const int64_t taken =
            rows.AddRegular(cursor.Buffered(), size.cols, gap, size.rows - rows.rows());
        if (has_water_)
          water.Add(cursor.Buffered().substr(0, taken * line.size()), rows.rows() - taken,
                    std::ssize(line));
        cursor.Skip(taken * line.size(), taken);
        if (taken > 0) continue;
      }
      rows.Add(TrimFields(line), cursor.line());
      if (rows.cols() != size.cols) {
        builder.Fail(Cat("the row has ", rows.cols(), " cells, but the width is ", size.cols),
                     cursor.line());
      }
      if (has_water_ && !builder.failed()) water.Add(TrimFields(line), rows.rows() - 1, size.cols);
      PassLine(cursor);
    }
    if (rows.rows() != size.rows) {
      builder.Fail(Cat("the map has ", rows.rows(), " rows, but its height is ", size.rows));
    }
    rows.Finish();
    water.GiveTo(builder);
    builder.SetMedium(Medium::kValues);
  }

  Settings settings_;
  Alphabet alphabet_;
  bool has_water_;
};

// The first line alone could be the title of a maze.
bool RecognisesMovingaiMap(std::string_view head, std::string_view /*name*/, const Settings&) {
  int keys = 0;
  for (; keys < 2 && !(head = TrimFields(head.substr(0, 1024))).empty(); ++keys) {
    const std::string_view line = head.substr(0, head.find('\n'));
    if (!MapHeaderValue(line, "type") && !MapHeaderValue(line, "height") &&
        !MapHeaderValue(line, "width")) {
      break;
    }
    head.remove_prefix(line.size());
  }
  return keys == 2;
}

Opened OpenMovingaiMap(const Document& /*document*/, const Settings& settings) {
  return {.decoder = std::make_shared<MapDecoder>(settings),
          .convention =
              settings.wall || settings.open ? "" : ". G S E open, @ O T wall, W only from W"};
}

}  // namespace

Format MovingaiMapFormat() {
  return {.name = "movingai-map",
          .summary = "Moving AI .map",
          .rank = Format::Rank::kKeyword,
          .is_text = true,
          .recognises = RecognisesMovingaiMap,
          .open = OpenMovingaiMap};
}

}  // namespace bitmaze
