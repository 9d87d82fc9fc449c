#include "io/write/text_rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/pipeline.h"
#include "io/write/escapes.h"
#include "io/write/extensions.h"

namespace bitmaze {

struct TextRows::Format {
  std::string_view name;  // For --output-format, and the extension.
  std::string_view other_extension;
  char separator = ',';
  bool is_json = false;
};

namespace {

constexpr TextRows::Format kTextFormats[] = {
    {.name = "csv"},
    {.name = "tsv", .separator = '\t'},
    {.name = "jsonl", .other_extension = ".ndjson", .is_json = true},
};

constexpr size_t kShortField = 64;  // No number and no word is longer.

// Below 10,000, no branch depends on the count of digits. May write past the end that it returns.
[[gnu::always_inline]] inline char* PutNumber(int64_t number, char* next) {
  if (number < 0 || number >= 10000) return std::to_chars(next, next + kShortField, number).ptr;
  static_assert(std::endian::native == std::endian::little);
  const auto value = static_cast<uint32_t>(number);
  // One byte for each digit, the highest first.
  const uint32_t pairs = value / 100 | value % 100 << 16;
  const uint32_t tens = (pairs * 103 >> 10) & 0x000f000f;
  const uint32_t digits = tens | (pairs - 10 * tens) << 8;
  const int zeros = std::countr_zero(digits | 1U << 24) / 8;
  const uint32_t text = (digits | 0x30303030) >> 8 * zeros;
  std::memcpy(next, &text, sizeof text);
  return next + 4 - zeros;
}

[[gnu::always_inline]] inline char* PutText(std::string_view text, char* next) {
  const size_t size = text.size();
  if (size < 4 || size > 16) return std::copy(text.begin(), text.end(), next);
  // Four copies that may overlap cost less than a call, and need no branch on the size.
  const size_t step = size / 8 * 4 - size / 16 * 4;
  for (const size_t at : {size_t{0}, step, size - 4 - step, size - 4})
    std::memcpy(next + at, text.data() + at, 4);
  return next + size;
}

// Short fields go through a local pointer, into room that is reserved once for the row.
template <bool kJson>
class LineWriter : public RowWriter {
 public:
  LineWriter(std::span<const Heading> headings, char separator, bool raw_text,
             Compression compression)
      : RowWriter(headings), separator_(separator), raw_text_(raw_text), compressor_(compression) {
    for (const Heading& heading : headings) {
      Slot& slot = slots_.emplace_back(Slot{.type = heading.type});
      if (!kJson) continue;
      TextBuffer& key = keys_.emplace_back();
      AppendJsonText(heading.name, key);
      key.Append(':');
      // A user's name may be of any length, so it is written with its value.
      if (heading.type != ColumnType::kKept)
        slot.key_size = key.view().copy(slot.key, sizeof slot.key);
    }
  }

  void Begin(Batch& batch) override {
    batch_ = &batch;
    source_ = {};  // Another text may have taken its address.
  }

  bool Write(std::span<const Value> fields) override {
    TextBuffer& out = batch_->rows;
    const size_t before = out.size();
    const size_t room = fields.size() * kRoomForColumn + escaped_source_.size();
    char* next = out.Reserve(room);
    if (kJson) *next++ = '{';
    const char separator = separator_;
    const Slot* slot = slots_.data();
    for (const Value& field : fields) {
      if (kJson) {
        std::memcpy(next, slot->key, sizeof slot->key);
        next += slot->key_size;
      }
      if (field.is_integer()) {
        next = PutNumber(field.integer(), next);
      } else if (field.is_null()) {
        if (kJson) next = PutText("null", next);
      } else if (slot->type == ColumnType::kWord) {
        if (kJson) *next++ = '"';
        next = PutText(field.text().substr(0, kShortField), next);
        if (kJson) *next++ = '"';
      } else if (slot->type == ColumnType::kSource && field.text().data() == source_.data()) {
        next = PutText(escaped_source_.view(), next);
      } else {
        out.Advance(next);
        AppendLongField(*slot, field, out);
        next = out.Reserve(room);
      }
      *next++ = separator;
      ++slot;
    }
    if (kJson) next[-1] = '}';
    out.Advance(kJson ? next : next - 1);
    // Readers of CSV drop an empty line, and every row after it would move up.
    if (out.size() == before) out.Append("\"\"");
    out.Append('\n');
    return out.size() + batch_->messages.size() <= Worker::kPauseBytes;
  }

  void End() override {
    if (batch_->rows.size() > 0) compressor_.Compress(batch_->rows);
  }

 private:
  struct Slot {
    ColumnType type;
    size_t key_size = 0;
    char key[48] = {};
  };
  static constexpr size_t kRoomForColumn = sizeof(Slot::key) + kShortField + 4;

  void AppendText(std::string_view text, TextBuffer& out) const {
    kJson ? AppendJsonText(text, out) : AppendCsvText(text, raw_text_, out, separator_);
  }

  [[gnu::noinline]] void AppendLongField(const Slot& slot, const Value& field, TextBuffer& out) {
    if (field.is_kept()) {
      if (!kJson) return AppendCsvValue(field.kept(), raw_text_, out, separator_);
      out.Append(keys_[&slot - slots_.data()].view());
      return AppendJsonValue(field.kept(), out);
    }
    if (field.is_cost()) return AppendCost(field.cost(), out);
    if (field.is_path()) {
      // In JSON, moves are a string and cells are a list.
      const bool has_commas = WritesCells(field.path());
      const bool quoted = kJson ? !has_commas : has_commas && separator_ == ',';
      if (quoted) out.Append('"');
      AppendPath(field.path(), out);
      if (quoted) out.Append('"');
    } else if (slot.type == ColumnType::kDecimal || slot.type == ColumnType::kReal) {
      out.Append(field.text());
    } else if (slot.type == ColumnType::kSource) {
      source_ = field.text();
      escaped_source_.Clear();
      AppendText(source_, escaped_source_);
      out.Append(escaped_source_.view());
    } else {
      AppendText(field.text(), out);
    }
  }

  std::vector<Slot> slots_;
  std::vector<TextBuffer> keys_;
  char separator_;
  bool raw_text_;
  Compressor compressor_;
  Batch* batch_ = nullptr;
  std::string_view source_;
  TextBuffer escaped_source_;
};

std::vector<std::string_view> TextFormatNames() {
  std::vector<std::string_view> names;
  for (const TextRows::Format& format : kTextFormats) names.push_back(format.name);
  return names;
}

// "csv|tsv|jsonl".
const std::string& TextFormatChoices() {
  static const std::string choices = [] {
    std::string all;
    for (const std::string_view name : TextFormatNames()) all += Cat(all.empty() ? "" : "|", name);
    return all;
  }();
  return choices;
}

}  // namespace

Option OutputFormatOption(TextRowOptions& options) {
  return {"output-format", TextFormatChoices(),
          "for stdout, or a file whose extension names no format (default: csv)",
          [&options](std::string_view name) {
            ParseChoice(name, TextFormatNames());
            options.format = name;
          }};
}

TextRows::TextRows(std::vector<Heading> headings, const std::string& path,
                   const TextRowOptions& options)
    : headings_(std::move(headings)), raw_text_(options.raw_text) {
  std::string name = path;
  compression_ = TakeCompression(name);
  const std::string extension = ExtensionOf(name);
  for (const Format& format : kTextFormats) {
    const std::string own = Cat(".", format.name);
    if (extension == own || (!extension.empty() && extension == format.other_extension)) {
      format_ = &format;
    }
  }
  if (format_ == nullptr) {
    RequireExtension(name, {}, Cat("-o writes ", Extensions()));
    const size_t named =
        options.format.empty() ? 0 : ParseChoice(options.format, TextFormatNames());
    format_ = &kTextFormats[named];
  } else if (!options.format.empty() && options.format != format_->name) {
    throw UsageError(Cat("--output-format ", options.format, " contradicts the name ", path));
  }
}

std::string TextRows::Extensions() {
  std::string all;
  for (const Format& format : kTextFormats) all += Cat(".", format.name, ", ");
  return all + "each also as .gz or .zst";
}

std::string TextRows::Header() const {
  TextBuffer header;
  for (size_t i = 0; !format_->is_json && i < headings_.size(); ++i) {
    AppendCsvText(headings_[i].name, raw_text_, header, format_->separator);
    header.Append(i + 1 < headings_.size() ? format_->separator : '\n');
  }
  Compressor(compression_).Compress(header);
  return std::string(header.view());
}

std::unique_ptr<RowWriter> TextRows::NewWriter() const {
  if (format_->is_json) {
    return std::make_unique<LineWriter<true>>(headings_, ',', raw_text_, compression_);
  }
  return std::make_unique<LineWriter<false>>(headings_, format_->separator, raw_text_,
                                             compression_);
}

}  // namespace bitmaze
