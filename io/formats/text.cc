// Grids of symbols, as programs write them, people type them and spreadsheets save them.
#include <algorithm>
#include <memory>
#include <utility>

#include "io/formats/text/drawn_path.h"
#include "io/formats/text/text_maze_reader.h"
#include "io/read/bytes/encoding.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class TextDecoder : public Decoder {
 public:
  // The cursor is at the start of the file, whose first maze shows its habits.
  TextDecoder(Settings settings, Cursor& cursor)
      : settings_(std::move(settings)), alphabet_(settings_) {
    PassEmptyLines(cursor, alphabet_);
    LinesAhead ahead;
    ahead.Peek(cursor, alphabet_);
    LineJudge judge(alphabet_, settings_);
    has_headings_ = judge.IsHeading(ahead);
    has_size_lines_ = judge.SizeLineAt(ahead, 0).has_value();
  }

  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<TextMazeReader>(alphabet_, settings_, has_headings_);
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const override {
    static_cast<TextMazeReader*>(scratch)->Read(cursor, builder);
    PassEmptyLines(cursor, alphabet_);
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    constexpr size_t kLongestSizeLine = 64;
    bool after_empty_line = false;
    for (size_t at = window.find('\n') + 1; at != 0 && at < window.size();) {
      const size_t end = window.find('\n', at);
      const std::string_view line = WithoutLineEnd(window.substr(at, end - at));
      const bool is_empty = IsEmptyLine(line, alphabet_);
      const int64_t offset = window_offset + static_cast<int64_t>(at);
      if (offset >= from && !is_empty &&
          (after_empty_line ||
           (has_size_lines_ && line.size() < kLongestSizeLine && IsPlainlySizes(line)))) {
        return offset;
      }
      after_empty_line = is_empty;
      at = end + 1;
    }
    return std::nullopt;
  }

 private:
  bool IsPlainlySizes(std::string_view line) const {
    const std::optional<SizeLine> sizes = SizeLine::Parse(line, settings_.header);
    return sizes && sizes->numbers == settings_.header.size() &&
           std::max(sizes->rows.value_or(0), sizes->cols.value_or(0)) > 1;
  }

  const Settings settings_;
  const Alphabet alphabet_;
  bool has_headings_ = false;
  bool has_size_lines_ = false;
};

bool LooksLikeText(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  head = head.substr(0, 512);
  const auto controls = std::ranges::count_if(head, [](char byte) {
    return static_cast<uint8_t>(byte) < ' ' && (byte < '\t' || byte > '\r');
  });
  return controls <= 1 + std::ssize(head) / 32;
}

Opened OpenText(const Document& document, const Settings& given) {
  Settings settings = given;
  Opened opened;
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {.longest_line = settings.limits.record_bytes});
  const bool has_usual_symbols = !settings.wall && !settings.open && !settings.painted &&
                                 !settings.keys && !settings.start && !settings.goal &&
                                 !settings.lever;
  if (has_usual_symbols && HasDrawnPath(cursor.TryPeek(kHeadBytes).substr(0, kHeadBytes))) {
    settings.painted = "X";
    opened.convention = "space open, # wall, X a drawn path";
    settings.wall = "#";
    settings.open = " ";
  }
  opened.decoder = std::make_shared<TextDecoder>(std::move(settings), cursor);
  opened.first_offset = cursor.offset();
  opened.lines_before = cursor.line() - 1;
  return opened;
}

}  // namespace

Format TextFormat() {
  return {.name = "text",
          .summary = "grids of symbols, unspaced or separated, with titles and size lines",
          .rank = Format::Rank::kAnyText,
          .is_text = true,
          .recognises = LooksLikeText,
          .open = OpenText};
}

}  // namespace bitmaze
