// Grids of symbols, as programs write them, people type them and spreadsheets save them.
#include <algorithm>
#include <memory>
#include <utility>

#include "io/formats/text/reader.h"
#include "io/read/bytes/encoding.h"
#include "io/read/format.h"
#include "io/read/symbol_sets.h"

namespace bitmaze {
namespace {

class TextDecoder : public Decoder {
 public:
  // The cursor is at the start of the file. It is left at the first maze.
  TextDecoder(Settings settings, Cursor& cursor)
      : settings_(std::move(settings)), alphabet_(settings_) {
    PassEmptyLines(cursor, alphabet_);
    const std::string_view start = cursor.TryPeek(kHeadBytes + 1);
    habits_ = TextHabits::Of(start.substr(0, kHeadBytes), start.size() <= kHeadBytes, alphabet_);
    habits_.first_offset = cursor.offset();
  }

  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<TextReader>(alphabet_, settings_, habits_);
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const override {
    static_cast<TextReader*>(scratch)->Read(cursor, builder);
  }

  // The first line after some rows that is not one more of them.
  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    enum class After : uint8_t { kRow, kGap, kHead } after = After::kRow;
    size_t row_size = SIZE_MAX;  // The window may begin within a maze's last row.
    for (size_t at = window.find('\n') + 1, end = 0; at != 0 && at < window.size(); at = end + 1) {
      end = window.find('\n', at);
      if (after == After::kRow && end - at == row_size) continue;
      const TextLine line =
          SortLine(window.substr(at, end - at).substr(0, kLongestHeadLine), alphabet_);
      if (!line.is_filled()) {
        if (after == After::kRow) after = After::kGap;
        continue;
      }
      const bool is_head = !line.is_cells() || (habits_.has_numbers && IsPlainlySizes(line));
      const int64_t offset = window_offset + static_cast<int64_t>(at);
      if (offset >= from && (after == After::kGap || (after == After::kRow && is_head)))
        return offset;
      after = is_head ? After::kHead : After::kRow;
      row_size = end - at;
    }
    return std::nullopt;
  }

 private:
  static constexpr size_t kLongestHeadLine = 256;

  bool IsPlainlySizes(const TextLine& line) const {
    return line.count > 0 && (line.count == 1 || line.count == settings_.header.size()) &&
           line.text.find_first_of("23456789") != std::string_view::npos;
  }

  const Settings settings_;
  const Alphabet alphabet_;
  TextHabits habits_;
};

bool LooksLikeText(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  head = head.substr(0, 512);
  const auto controls = std::ranges::count_if(head, [](char byte) {
    return static_cast<uint8_t>(byte) < ' ' && (byte < '\t' || byte > '\r');
  });
  return controls <= 1 + std::ssize(head) / 32;
}

Opened OpenText(const Document& document, const Settings& settings) {
  Opened opened;
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {.longest_line = settings.limits.record_bytes});
  Settings reading = settings;
  if (const SymbolSet* const set =
          SymbolSetOfFile(cursor.TryPeek(kHeadBytes).substr(0, kHeadBytes), settings)) {
    UseSymbolsOf(set->preset, reading);
    opened.convention = DescribeSymbols(reading);
  }
  opened.decoder = std::make_shared<TextDecoder>(std::move(reading), cursor);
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
