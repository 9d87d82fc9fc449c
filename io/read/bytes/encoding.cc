#include "io/read/bytes/encoding.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "engine/errors.h"

namespace bitmaze {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

struct Encoding {
  size_t unit = 1;  // Bytes in a code unit: UTF-8, UTF-16 or UTF-32.
  bool big_endian = false;
  size_t mark = 0;  // Bytes of the byte-order mark.
  bool ends_lines_with_cr = false;
};

// UTF-16 without a mark: mostly ASCII, so that every other byte is zero.
bool HasZerosAt(std::string_view head, size_t parity) {
  head = head.substr(0, 64);
  for (size_t at = 0; at < head.size(); ++at) {
    const auto byte = static_cast<uint8_t>(head[at]);
    const bool is_text = byte >= ' ' || byte == '\n' || byte == '\r' || byte == '\t';
    if (at % 2 == parity ? byte != 0 : !is_text) return false;
  }
  return head.size() >= 4;
}

Encoding EncodingOf(std::string_view head) {
  using std::string_view_literals::operator""sv;
  Encoding encoding;
  if (head.starts_with(kUtf8Mark)) {
    encoding.mark = kUtf8Mark.size();
  } else if (head.starts_with("\xff\xfe\0\0"sv) || head.starts_with("\0\0\xfe\xff"sv)) {
    encoding = {.unit = 4, .big_endian = head[0] == 0, .mark = 4};
  } else if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) {
    encoding = {.unit = 2, .big_endian = head[0] == '\xfe', .mark = 2};
  } else if (HasZerosAt(head, 0) || HasZerosAt(head, 1)) {
    encoding = {.unit = 2, .big_endian = head[0] == 0};
  }
  // The first line end tells: a spreadsheet that ends rows with CR still has LF within cells.
  const size_t first_end = head.substr(0, head.find('\n')).find('\r');
  const size_t after = head.find_first_not_of("\r\0"sv, first_end);
  encoding.ends_lines_with_cr = after < head.size() && head[after] != '\n';
  return encoding;
}

void AppendUtf8(char32_t code, std::string& out) {
  if (code < 0x80) return out.push_back(static_cast<char>(code));
  if (code >= Character::kBroken || (code >= 0xd800 && code < 0xe000)) code = 0xfffd;
  const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out.push_back(static_cast<char>((0xff80 >> more) | (code >> (6 * more))));
  for (int i = more - 1; i >= 0; --i) {
    out.push_back(static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f)));
  }
}

class Recoder {
 public:
  explicit Recoder(const Encoding& encoding) : encoding_(encoding) {}

  void Add(std::string_view bytes, std::string& out) {
    for (const char next : bytes) {
      const char32_t byte = static_cast<uint8_t>(next);
      unit_ = encoding_.big_endian ? unit_ << 8 | byte : unit_ | byte << (8 * filled_);
      if (++filled_ < encoding_.unit) continue;
      filled_ = 0;
      AddUnit(std::exchange(unit_, 0), out);
    }
  }

  bool IsWithinCharacter() const { return filled_ != 0 || high_surrogate_ != 0; }

 private:
  void AddUnit(char32_t code, std::string& out) {
    if (encoding_.ends_lines_with_cr) {
      if (std::exchange(after_cr_, code == '\r') && code == '\n') return;
      if (code == '\r') code = '\n';
    }
    if (encoding_.unit == 1) return out.push_back(static_cast<char>(code));
    if (const char32_t high = std::exchange(high_surrogate_, 0); high != 0) {
      if (code >> 10 == 0x37)
        return AppendUtf8(0x10000 + ((high & 0x3ff) << 10 | (code & 0x3ff)), out);
      AppendUtf8(high, out);
    }
    if (code >> 10 == 0x36) {
      high_surrogate_ = code;
    } else {
      AppendUtf8(code, out);
    }
  }

  Encoding encoding_;
  char32_t unit_ = 0;
  size_t filled_ = 0;
  char32_t high_surrogate_ = 0;
  bool after_cr_ = false;
};

class RecodedStream : public Stream {
 public:
  RecodedStream(std::shared_ptr<Bytes> bytes, const Encoding& encoding)
      : stream_(StreamOf(std::move(bytes), static_cast<int64_t>(encoding.mark))),
        recoder_(encoding) {}

  size_t Read(char* out, size_t size) override {
    while (given_ == text_.size()) {
      const size_t got = stream_->Read(out, size);
      if (got == 0 && recoder_.IsWithinCharacter())
        throw BadInput("the text ends within a character");
      if (got == 0) return 0;
      text_.clear();
      given_ = 0;
      recoder_.Add({out, got}, text_);
    }
    size = text_.copy(out, size, given_);
    given_ += size;
    return size;
  }

 private:
  std::unique_ptr<Stream> stream_;
  Recoder recoder_;
  std::string text_;
  size_t given_ = 0;
};

class BytesAfterMark : public Bytes {
 public:
  explicit BytesAfterMark(std::shared_ptr<Bytes> bytes) : bytes_(std::move(bytes)) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    return bytes_->ReadSome(offset + kMark, out, size);
  }
  std::optional<int64_t> size() const override {
    const std::optional<int64_t> size = bytes_->size();
    return size ? std::optional(*size - kMark) : std::nullopt;
  }
  void Release(int64_t offset) override { bytes_->Release(offset + kMark); }

 private:
  static constexpr int64_t kMark = std::ssize(kUtf8Mark);
  std::shared_ptr<Bytes> bytes_;
};

}  // namespace

std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes) {
  const std::string head = bytes->ReadHead(kHeadBytes);
  return AsUtf8(std::move(bytes), head);
}

std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes, std::string_view head) {
  const Encoding encoding = EncodingOf(head);
  if (encoding.unit > 1 || encoding.ends_lines_with_cr) {
    return WindowOn(std::make_unique<RecodedStream>(std::move(bytes), encoding));
  }
  return encoding.mark > 0 ? std::make_shared<BytesAfterMark>(std::move(bytes)) : bytes;
}

std::string HeadAsUtf8(std::string_view head) {
  const Encoding encoding = EncodingOf(head);
  head.remove_prefix(encoding.mark);
  if (encoding.unit == 1 && !encoding.ends_lines_with_cr) return std::string(head);
  std::string text;
  Recoder(encoding).Add(head, text);
  return text;
}

Character FirstWideCharacter(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const Character broken = {Character::kBroken + lead, 1};
  const size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) return broken;
  char32_t code = lead & (0x7f >> size);
  for (size_t at = 1; at < size; ++at) {
    if ((text[at] & 0xc0) != 0x80) return broken;
    code = code << 6 | (text[at] & 0x3f);
  }
  const char32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80;
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code < least || code >= Character::kBroken || is_surrogate ? broken
                                                                    : Character{code, size};
}

size_t CountCharacters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(FirstCharacter(text).size);
  return count;
}

}  // namespace bitmaze
