#include "io/formats/json/quick_record.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "io/formats/json/framing.h"
#include "io/read/cursor.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {
namespace {

constexpr bool IsPlainText(char c) {
  return static_cast<uint8_t>(c) >= ' ' && static_cast<uint8_t>(c) < 0x7f && c != '\\';
}

uint64_t EightBytes(const char* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

class QuickReader {
 public:
  QuickReader(std::string_view text, bool across_lines, const Alphabet& alphabet,
              RecordBuilder& builder, std::string& cells)
      : next_(text.data()),
        end_(text.data() + text.size()),
        across_lines_(across_lines),
        alphabet_(alphabet),
        builder_(builder),
        cells_(cells) {}

  const char* next() const { return next_; }

  bool Maze() {
    if (!Take('[')) return false;
    SymbolRows rows(alphabet_, builder_);
    if (!(IsQuote(Peek()) ? StringRows(rows) : ListRows(rows))) return false;
    rows.Finish();
    return !builder_.failed();
  }

  bool Object(FieldList& fields) {
    if (!Take('{')) return false;
    bool has_maze = false;
    do {
      std::string_view key;
      if (!String(key) || !Take(':') || Peek() == 0) return false;
      const FieldName name = fields.paths().LookUp(key);
      const char* const value = next_;
      if (name.role == FieldRole::kMaze) {
        if (std::exchange(has_maze, true) || !Maze()) return false;
      } else {
        if (!PassValue(kQuickNesting - 1)) return false;
        fields.AddValue(key, name, {value, static_cast<size_t>(next_ - value)});
      }
    } while (Take(','));
    return Take('}') && has_maze;
  }

 private:
  std::string_view Rest() const { return {next_, static_cast<size_t>(end_ - next_)}; }

  // The next byte after white space, or 0.
  char Peek() {
    for (; next_ < end_; ++next_) {
      if (!IsInlineSpace(*next_) && !(*next_ == '\n' && across_lines_)) return *next_;
    }
    return 0;
  }

  bool Take(char c) {
    if (Peek() != c) return false;
    ++next_;
    return true;
  }

  bool String(std::string_view& text) {
    const char quote = Peek();
    if (!IsQuote(quote)) return false;
    const char* last = next_ + 1;
    while (last < end_ && *last != quote && IsPlainText(*last)) ++last;
    if (last == end_ || *last != quote) return false;
    text = {next_ + 1, static_cast<size_t>(last - next_ - 1)};
    next_ = last + 1;
    return true;
  }

  bool Integer(std::string_view& text) {
    constexpr ptrdiff_t kSafeDigits = 18;
    const bool negative = Peek() == '-';
    const char* const digits = next_ + (negative ? 1 : 0);
    const char* last = digits;
    while (last < end_ && IsDigit(*last)) ++last;
    if (last == digits || last - digits > kSafeDigits) return false;
    text = {next_, static_cast<size_t>(last - next_)};
    next_ = last;
    return *digits != '0' || text.size() == 1;
  }

  // Passes a plain value that is sound JSON, with at most `depth` brackets open at once.
  bool PassValue(int64_t depth) {
    std::string_view text;
    const char c = Peek();
    if (IsQuote(c)) return String(text);
    if (c == '[' || c == '{') {
      const char closer = c == '[' ? ']' : '}';
      ++next_;
      if (depth == 0) return false;
      if (Take(closer)) return true;
      do {
        if (c == '{' && !(String(text) && Take(':'))) return false;
        if (!PassValue(depth - 1)) return false;
      } while (Take(','));
      return Take(closer);
    }
    for (const std::string_view word : {"true", "false", "null"}) {
      if (c != word[0] || !Rest().starts_with(word)) continue;
      next_ += word.size();
      return true;
    }
    if (!Integer(text)) return false;
    if (!Rest().starts_with('.')) return true;
    for (++next_; next_ < end_ && IsDigit(*next_);) ++next_;
    return true;
  }

  bool StringRows(SymbolRows& rows) {
    const char quote = *next_++;
    const char* const first = next_;
    const size_t cols = Rest().find(quote);
    if (cols == std::string_view::npos || cols == 0) return false;
    // Under --wall, a space may be a cell or a separator.
    if (!alphabet_.Of(' ').named && Rest().substr(0, cols).find(' ') != std::string_view::npos)
      return false;
    const auto add = [&](std::string_view gap, int64_t most) {
      const int64_t count = rows.AddRegular(Rest(), static_cast<int64_t>(cols), gap, most);
      next_ += static_cast<size_t>(count) * (cols + gap.size());
      return count > 0;
    };
    // All rows but the last are followed by the same few bytes, unless they are indented.
    const std::string_view after = Rest().substr(cols, 4);
    if (after.size() == 4 && after[1] == ',') {
      if (after[2] == quote) add(after.substr(0, 3), INT64_MAX);
      if (after[2] == ' ' && after[3] == quote) add(after, INT64_MAX);
    }
    while (true) {
      if (!add({&quote, 1}, 1)) return false;
      if (Take(']')) break;
      if (!Take(',') || !Take(quote)) return false;
    }
    // Where a quote can be a symbol, two short rows may have passed for one.
    return alphabet_.OfByte(quote).families == 0 ||
           std::count(first, next_, quote) == 2 * rows.rows() - 1;
  }

  bool OneCell(char& symbol) {
    const char c = Peek();
    if (IsDigit(c)) {
      symbol = *next_++;
      return true;
    }
    if (!IsQuote(c) || end_ - next_ < 3 || next_[1] == c || next_[2] != c) return false;
    symbol = next_[1];
    next_ += 3;
    return true;
  }

  // Takes digits 0 and 1 with their commas, in the two spacings that programs write.
  char* BinaryRun(char* out, const char* out_end) {
    const char* in = next_;
    // Of the pattern's bytes only '1' is odd, so its low bits turn each '0' into '1'.
    const auto matches = [&](const char* pattern) {
      constexpr uint64_t kLowBits = 0x0101010101010101;
      return (EightBytes(in) | (EightBytes(pattern) & kLowBits)) == EightBytes(pattern);
    };
    for (; end_ - in > 8 && out_end - out > 4; in += 8, out += 4) {
      if (!matches("1,1,1,1,")) break;
      for (size_t i = 0; i < 4; ++i) out[i] = in[2 * i];
    }
    for (; end_ - in > 9 && out_end - out > 3; in += 9, out += 3) {
      if (!matches("1, 1, 1,") || in[8] != ' ') break;
      for (size_t i = 0; i < 3; ++i) out[i] = in[3 * i];
    }
    next_ = in;
    return out;
  }

  // Appends one list's cells to the `size` that `cells_` has.
  bool ListRow(size_t& size) {
    constexpr size_t kStep = 4096;
    if (!Take('[')) return false;
    do {
      if (cells_.size() < size + kStep + Cursor::kPadding) {
        cells_.resize(2 * size + kStep + Cursor::kPadding);
      }
      char* const out = BinaryRun(&cells_[size], &cells_[size + kStep]);
      if (!OneCell(*out)) return false;
      size = static_cast<size_t>(out - cells_.data()) + 1;
    } while (Take(','));
    return Take(']');
  }

  bool ListRows(SymbolRows& rows) {
    size_t size = 0;
    size_t cols = 0;
    size_t count = 0;
    do {
      if (!ListRow(size)) return false;
      if (count++ == 0) cols = size;
      if (size != count * cols) return false;
    } while (Take(','));
    return Take(']') && rows.AddRegular({cells_.data(), size}, static_cast<int64_t>(cols), "") ==
                            static_cast<int64_t>(count);
  }

  const char* next_;
  const char* const end_;
  const bool across_lines_;
  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  std::string& cells_;
};

}  // namespace

size_t ReadQuickRecord(std::string_view text, bool across_lines, const Alphabet& alphabet,
                       RecordBuilder& builder, FieldList* fields, std::string& cells) {
  QuickReader reader(text, across_lines, alphabet, builder, cells);
  const bool read = fields && text.starts_with('{') ? reader.Object(*fields) : reader.Maze();
  return read ? static_cast<size_t>(reader.next() - text.data()) : 0;
}

}  // namespace bitmaze
