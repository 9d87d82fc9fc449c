#include "io/formats/json/quick_record.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "io/formats/json/framing.h"
#include "io/read/cursor.h"
#include "io/read/padding.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {
namespace {

uint64_t EightBytes(const char* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Copies groups of digits that are spaced as in `pattern`, which zeros fill up to whole words.
template <size_t kPitch, size_t kCells>
void TakeBits(const char* pattern, const char*& in, const char* last, char*& out) {
  constexpr size_t kSize = kPitch * kCells;
  // Of the pattern's bytes only '1' is odd, so its low bits turn each '0' into '1'.
  constexpr uint64_t kLowBits = 0x0101010101010101;
  constexpr uint64_t kUsed = kSize < 8 ? (uint64_t{1} << 8 * (kSize % 8)) - 1 : UINT64_MAX;
  for (; last - in > static_cast<ptrdiff_t>(kSize); in += kSize, out += kCells) {
    uint64_t wrong = 0;
    for (size_t at = 0; at < kSize; at += 8) {
      const uint64_t wanted = EightBytes(pattern + at);
      wrong |= (EightBytes(in + at) | (wanted & kLowBits)) ^ wanted;
    }
    if ((wrong & kUsed) != 0) return;
    for (size_t i = 0; i < kCells; ++i) out[i] = in[kPitch * i];
  }
}

class QuickReader {
 public:
  QuickReader(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder,
              std::string& cells)
      : next_(text.data()),
        end_(text.data() + text.size()),
        alphabet_(alphabet),
        builder_(builder),
        cells_(cells) {}

  QuickExtent ExtentFrom(const char* first) const {
    return {static_cast<size_t>(next_ - first), line_ends_};
  }

  bool Maze() {
    if (!Take('[')) return false;
    SymbolRows rows(alphabet_, builder_);
    if (!(IsQuote(Peek()) ? StringRows(rows) : ListRows(rows))) return false;
    rows.Finish();
    return !builder_.failed();
  }

  bool Object(FieldList& fields, std::vector<QuickKey>& keys) {
    ++next_;
    bool has_maze = false;
    for (size_t number = 0; number == 0 || Take(','); ++number) {
      if (number == keys.size()) keys.emplace_back();
      QuickKey& key = keys[number];
      if (Peek() != 0 && !key.text.empty() && Rest().starts_with(key.text)) {
        next_ += key.text.size();
      } else if (!NewKey(fields.paths(), key)) {
        return false;
      }
      const std::string_view name(next_ - key.text.size() + 1, key.text.size() - 3);
      const bool is_string = Peek() == '"';
      if (key.name.role == FieldRole::kMaze) {
        if (std::exchange(has_maze, true) || !(is_string ? EscapedLines() : Maze())) return false;
      } else if (!Member(name, key.name, fields)) {
        return false;
      }
    }
    return Take('}') && has_maze;
  }

 private:
  std::string_view Rest() const { return {next_, static_cast<size_t>(end_ - next_)}; }

  // The next byte after white space, or 0.
  char Peek() {
    for (; next_ < end_; ++next_) {
      const char c = *next_;
      if (c > ' ' || (!IsInlineSpace(c) && c != '\n')) return c;
      line_ends_ += c == '\n';
    }
    return 0;
  }

  bool Take(char c) {
    if (Peek() != c) return false;
    ++next_;
    return true;
  }

  // Whole numbers and pairs of them need no decoding.
  bool Member(std::string_view key, FieldName name, FieldList& fields) {
    const char* const value = next_;
    if (const char* const end = PlainEnd(value)) {
      next_ = end;
      fields.AddText(key, name, {value, end}, /*is_string=*/false);
      return true;
    }
    if (!PassValue(kQuickNesting - 1)) return false;
    fields.AddValue(key, name, {value, next_});
    return true;
  }

  // The end of "12" or of "[2, 0]" at `at`, or null. Working on a local pointer is what makes it
  // fast.
  const char* PlainEnd(const char* at) const {
    const auto digits = [&] {
      const char* const first = at;
      while (at < end_ && IsDigit(*at)) ++at;
      return at < end_ && at > first && (*first != '0' || at == first + 1);
    };
    if (at == end_ || *at != '[') return digits() && *at != '.' ? at : nullptr;
    ++at;
    if (!digits() || *at++ != ',') return nullptr;
    if (at < end_ && *at == ' ') ++at;
    return digits() && *at == ']' ? at + 1 : nullptr;
  }

  bool NewKey(const FieldPaths& paths, QuickKey& key) {
    const char* const first = next_;
    std::string_view name;
    if (!String(name) || name.find('\\') != name.npos || !Rest().starts_with(':')) return false;
    ++next_;
    key = {{first, next_}, paths.LookUp(name)};
    return true;
  }

  bool String(std::string_view& text) {
    if (!IsQuote(Peek())) return false;
    Window rest(Rest());
    const Extent string = ScanString(rest, 0);
    if (string.ok()) text = {next_ + 1, string.end - 2};
    next_ += string.end;
    return string.ok();
  }

  // In JSON's form, but with no exponent.
  bool Number() {
    const char* const digits = next_ + (*next_ == '-' ? 1 : 0);
    const char* last = digits;
    while (last < end_ && IsDigit(*last)) ++last;
    if (last == digits || (*digits == '0' && last > digits + 1)) return false;
    if (last < end_ && *last == '.') {
      for (++last; last < end_ && IsDigit(*last);) ++last;
    }
    next_ = last;
    return true;
  }

  // Passes a plain value that is sound JSON, with at most `depth` brackets open at once.
  bool PassValue(int64_t depth) {
    const char c = Peek();
    if (const char* const end = depth > 0 ? PlainEnd(next_) : nullptr) {
      next_ = end;
      return true;
    }
    return IsDigit(c) || c == '-' ? Number() : PassOther(c, depth);
  }

  bool PassOther(char c, int64_t depth) {
    std::string_view text;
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
    text = c == 't' ? "true" : c == 'f' ? "false" : "null";
    if (!Rest().starts_with(text)) return false;
    next_ += text.size();
    return true;
  }

  // One string of two rows or more, with \n between them.
  bool EscapedLines() {
    ++next_;
    const std::string_view first = Rest().substr(0, Rest().find('"'));
    const size_t cols = first.find('\\');
    if (cols == first.npos || alphabet_.is_custom() ||
        first.substr(0, cols).find(' ') != first.npos)
      return false;
    SymbolRows rows(alphabet_, builder_);
    next_ += static_cast<size_t>(rows.AddRegular(Rest(), static_cast<int64_t>(cols), "\\n")) *
             (cols + 2);
    if (!Rest().starts_with('"')) {
      next_ +=
          static_cast<size_t>(rows.AddRegular(Rest(), static_cast<int64_t>(cols), "", 1)) * cols;
    }
    if (rows.rows() < 2 || !Rest().starts_with('"')) return false;
    ++next_;
    rows.Finish();
    return !builder_.failed();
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
    const char* const last = in + std::min(end_ - in, 2 * (out_end - out));
    if (in[2] == ' ') {
      TakeBits<3, 8>("1, 1, 1, 1, 1, 1, 1, 1, ", in, last, out);
      TakeBits<3, 2>("1, 1, \0\0", in, last, out);
    } else {
      TakeBits<2, 8>("1,1,1,1,1,1,1,1,", in, last, out);
      TakeBits<2, 3>("1,1,1,\0\0", in, last, out);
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
  int64_t line_ends_ = 0;
  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  std::string& cells_;
};

}  // namespace

QuickExtent ReadQuickMaze(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder,
                          std::string& cells) {
  AssertPadded(text);
  QuickReader reader(text, alphabet, builder, cells);
  return reader.Maze() ? reader.ExtentFrom(text.data()) : QuickExtent();
}

QuickExtent ReadQuickObject(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder,
                            std::string& cells, FieldList& fields, std::vector<QuickKey>& keys) {
  AssertPadded(text);
  QuickReader reader(text, alphabet, builder, cells);
  return reader.Object(fields, keys) ? reader.ExtentFrom(text.data()) : QuickExtent();
}

}  // namespace bitmaze
