// A Moving AI map: the lines "type octile", "height H", "width W" and "map", then H rows of W
// cells.
#include <algorithm>
#include <utility>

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

// S and G are terrain here, so there are no marks but those that the user names.
Settings WithTerrain(Settings settings) {
  std::string marks;
  for (std::optional<std::string>* const mark :
       {&settings.start, &settings.goal, &settings.lever}) {
    if (!*mark) mark->emplace();
    marks += absl::AsciiStrToUpper(**mark);
  }
  if (settings.wall || settings.open) return settings;
  const auto unmarked = [&](std::string symbols) {
    std::erase_if(symbols, [&](char symbol) { return marks.find(symbol) != std::string::npos; });
    return symbols;
  };
  settings.wall = unmarked("@OTW");
  settings.open = unmarked(".GS");
  return settings;
}

class MapDecoder : public Decoder {
 public:
  explicit MapDecoder(const Settings& settings)
      : settings_(WithTerrain(settings)), alphabet_(settings_) {}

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
        cursor.Skip(taken * line.size(), taken);
        if (taken > 0) continue;
      }
      rows.Add(TrimFields(line), cursor.line());
      if (rows.cols() != size.cols) {
        builder.Fail(Cat("the row has ", rows.cols(), " cells, but the width is ", size.cols),
                     cursor.line());
      }
      PassLine(cursor);
    }
    if (rows.rows() != size.rows) {
      builder.Fail(Cat("the map has ", rows.rows(), " rows, but its height is ", size.rows));
    }
    rows.Finish();
  }

  Settings settings_;
  Alphabet alphabet_;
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
          .convention = settings.wall || settings.open ? "" : ". G S open, @ O T W wall"};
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
