#include "io/formats/tables/csv_row.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

std::string_view Trimmed(std::string_view cell) {
  return FromAbsl(absl::StripAsciiWhitespace(ToAbsl(cell)));
}

bool CsvRow::ReadQuoted(Window& text, size_t& at) {
  for (++at; text[at] != Window::kEnd;) {
    const size_t quote = std::min(text.text().find('"', at), text.text().size());
    text_ += text.Slice(at, quote);
    at = quote;
    if (text[at] != '"') continue;
    if (text[++at] != '"') return true;
    text_ += '"';
    ++at;
  }
  return false;
}

bool CsvRow::Read(Window& text, size_t at, CsvDialect dialect) {
  text_.clear();
  cells_.clear();
  end_ = FindLineEnd(text, at);
  if (text.Slice(at, end_).starts_with(kByteOrderMark)) at += kByteOrderMark.size();
  if (dialect.separator == ' ' && text[at] == '#') ++at;  // NumPy writes a header as a comment.
  bool is_sound = true;
  while (true) {
    while (dialect.separator == ' ' && text[at] == ' ') ++at;
    const size_t first = text_.size();
    if (text[at] == '"') {
      const bool closed = ReadQuoted(text, at);
      while ((text[at] == ' ' && dialect.separator != ' ') || text[at] == '\r') ++at;
      const bool runs_over = at > end_ && cells_.size() >= dialect.width;
      if (at > end_ && !runs_over) end_ = FindLineEnd(text, at);
      is_sound = closed && !runs_over && (at == end_ || text[at] == dialect.separator);
      if (!is_sound) break;
    } else {
      std::string_view cell = text.Slice(at, end_);
      cell = cell.substr(0, cell.find(dialect.separator));
      at += cell.size();
      if (at == end_ && cell.ends_with('\r')) cell.remove_suffix(1);
      text_ += cell;
    }
    cells_.push_back({first, text_.size() - first});
    if (at == end_) break;
    ++at;
    if (dialect.spaced && text[at] == ' ') ++at;
  }
  text_.append(Cursor::kPadding, '\0');
  return is_sound;
}

size_t CsvRow::filled() const {
  size_t count = cells_.size();
  while (count > 0 && Trimmed((*this)[count - 1]).empty()) --count;
  return count;
}

}  // namespace bitmaze
