#include "io/write/escapes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "io/read/bytes/encoding.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

bool IsNegativeNumber(std::string_view text) {
  const auto numeric = [](char c) { return absl::ascii_isdigit(c) || c == '.'; };
  return text.size() > 1 && text[0] == '-' && std::all_of(text.begin() + 1, text.end(), numeric);
}

// Some spreadsheets trim a field before they look at it.
bool LooksLikeFormula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || IsNegativeNumber(text)) return false;
  return std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

// Only a string's content has its quotes and backslashes escaped.
template <bool kIsContent>
void AppendEscaped(std::string_view text, TextBuffer& out) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && !(kIsContent && (c == '\\' || c == '"'));
  };
  while (true) {
    const size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
    out.Append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto [code, size] = FirstCharacter(text);
    if (code == '"' || code == '\\') out.Append('\\');
    if (code >= Character::kBroken) {
      out.Append("\\" + EscapedByte(text[0]));
    } else if (PrintableSize(text) == 0) {
      out.Append(absl::StrFormat("\\u%04x", static_cast<uint32_t>(code)));
    } else {
      out.Append(text.substr(0, size));
    }
    text.remove_prefix(size);
  }
}

}  // namespace

void AppendCsvText(std::string_view text, bool raw, TextBuffer& out, char separator) {
  const bool guarded = !raw && LooksLikeFormula(text);
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != ',' && c != '"'; };
  if (!guarded && std::all_of(text.begin(), text.end(), is_plain)) return out.Append(text);

  const char needs_quotes[] = {separator, '"', '\r', '\n', 0};
  const bool quoted = text.find_first_of(needs_quotes) != std::string_view::npos;
  if (quoted) out.Append('"');
  if (guarded) out.Append('\'');
  while (!text.empty()) {
    const bool as_is = raw || text[0] == '\t' || text[0] == '\n' || text.starts_with("\r\n");
    const size_t size = as_is ? 1 : PrintableSize(text);
    if (text[0] == '"') out.Append('"');
    out.Append(size > 0 ? text.substr(0, size) : std::string_view(EscapedByte(text[0])));
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  if (quoted) out.Append('"');
}

void AppendJsonText(std::string_view text, TextBuffer& out) {
  out.Append('"');
  AppendEscaped<true>(text, out);
  out.Append('"');
}

void AppendCsvValue(const KeptValue& value, bool raw, TextBuffer& out, char separator) {
  const bool is_text = value.kind == KeptValue::Kind::kText || value.kind == KeptValue::Kind::kJson;
  is_text ? AppendCsvText(value.text, raw, out, separator) : out.Append(value.text);
}

void AppendJsonValue(const KeptValue& value, TextBuffer& out) {
  if (value.is_null()) return out.Append("null");
  if (value.kind == KeptValue::Kind::kText) return AppendJsonText(value.text, out);
  if (value.kind == KeptValue::Kind::kBoolean)
    return out.Append(value.is_true() ? "true" : "false");
  AppendEscaped<false>(value.text, out);
}

}  // namespace bitmaze
