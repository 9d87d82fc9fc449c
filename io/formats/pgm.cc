// A Netpbm grey map, as robots save their maps: P5 or P2, the width, the height and the value of
// white, and then the pixels, in bytes or in decimal.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/images/pixels.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class PgmDecoder : public Decoder {
 public:
  explicit PgmDecoder(Settings settings) : settings_(std::move(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    if (!HasMagic(cursor.Peek(3)))
      throw BadInput("expected a PGM image, which starts with P5 or P2");
    const bool is_decimal = cursor.Buffered()[1] == '2';
    cursor.Skip(2);
    const int64_t cols = TakeNumber(cursor);
    const int64_t rows = TakeNumber(cursor);
    const int64_t white = TakeNumber(cursor);
    if (white == 0 || white > UINT16_MAX) throw BadInput("damaged PGM: white is not 1 to 65535");
    if (!is_decimal) TakeByte(cursor);

    builder.Begin(settings_, 0);
    builder.SetMedium(Medium::kPixels);
    if (uint64_t* const words = builder.NewGrid(rows, cols)) {
      ReadPixels(is_decimal, white, words, cursor, builder);
      PassBlanks(cursor);
    } else {
      while (!cursor.AtEnd()) cursor.Skip(cursor.Buffered().size());
    }
    builder.Finish();
  }

  static bool HasMagic(std::string_view head) {
    return head.size() > 2 && (head.starts_with("P5") || head.starts_with("P2")) &&
           absl::ascii_isspace(head[2]);
  }

 private:
  static int TakeByte(Cursor& cursor) {
    if (cursor.AtEnd()) throw BadInput("damaged PGM: it is cut short");
    const auto byte = static_cast<uint8_t>(cursor.Buffered()[0]);
    cursor.Skip(1);
    return byte;
  }

  // White space, and comments from # to the end of their line.
  static void PassBlanks(Cursor& cursor) {
    for (bool in_comment = false; !cursor.AtEnd(); cursor.Skip(1)) {
      const char byte = cursor.Buffered()[0];
      in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
      if (!in_comment && !absl::ascii_isspace(byte)) return;
    }
  }

  static int64_t TakeNumber(Cursor& cursor) {
    PassBlanks(cursor);
    int64_t number = TakeByte(cursor) - '0';
    if (number < 0 || number > 9) throw BadInput("damaged PGM: expected a number");
    while (!cursor.AtEnd() && absl::ascii_isdigit(cursor.Buffered()[0])) {
      number = 10 * number + TakeByte(cursor) - '0';
      if (number > INT32_MAX) throw BadInput("damaged PGM: a number is too large");
    }
    return number;
  }

  void ReadPixels(bool is_decimal, int64_t white, uint64_t* words, Cursor& cursor,
                  RecordBuilder& builder) const {
    const auto grey_of = [white](int64_t value) {
      const auto level = static_cast<int>(value * 255 / white);
      return Colour{level, level, level};
    };
    const ColourRules colours(settings_);
    std::vector<std::optional<Symbol::Role>> roles(white + 1);
    for (int64_t value = 0; value <= white; ++value) roles[value] = colours.RoleOf(grey_of(value));
    const Grid grid = builder.grid();
    for (Cell cell; cell.row < grid.rows; ++cell.row, words += grid.stride()) {
      for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
        int64_t value = is_decimal ? TakeNumber(cursor) : TakeByte(cursor);
        if (!is_decimal && white > UINT8_MAX) value = value << 8 | TakeByte(cursor);
        if (value > white) throw BadInput("damaged PGM: a pixel is brighter than white");
        if (!roles[value] && !builder.failed()) RejectColour(grey_of(value), cell, builder);
        if (cell.col % 64 == 0) words[cell.col / 64] = 0;
        if (roles[value] == Symbol::Role::kOpen) SetBit(words, cell.col);
      }
    }
  }

  Settings settings_;
};

bool IsPgm(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  return PgmDecoder::HasMagic(head);
}

Opened OpenPgm(const Document& /*document*/, const Settings& settings) {
  return {.decoder = std::make_shared<PgmDecoder>(settings),
          .convention = ColourRules(settings).has_light_walls() ? "light wall" : "dark wall"};
}

}  // namespace

Format PgmFormat() {
  return {.name = "pgm",
          .summary = "a PGM image, one pixel a cell",
          .rank = Format::Rank::kMagicNumber,
          .recognises = IsPgm,
          .open = OpenPgm};
}

}  // namespace bitmaze
