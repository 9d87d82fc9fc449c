#include "io/formats/json/framing.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace bitmaze {
namespace {

constexpr size_t kLongestName = 80;

constexpr std::array<bool, 256> ByteSet(std::string_view bytes) {
  std::array<bool, 256> set = {};
  for (const char byte : bytes) set[static_cast<uint8_t>(byte)] = true;
  return set;
}

// Passes the bytes that are not in `stops`.
size_t FindByte(Window& text, size_t at, const std::array<bool, 256>& stops) {
  while (text[at] != Window::kEnd) {
    const std::string_view bytes = text.text();
    for (; at < bytes.size(); ++at) {
      if (stops[static_cast<uint8_t>(bytes[at])]) return at;
    }
  }
  return at;
}

bool StartsWithWord(Window& text, size_t at, std::string_view word) {
  return std::all_of(word.begin(), word.end(), [&](char c) { return text[at++] == c; });
}

bool IsCutAt(Window& text, size_t line_end, size_t indent) {
  const size_t next = SkipInlineSpace(text, line_end + 1);
  if (next - line_end - 1 > indent || !IsOpener(text[next])) return false;
  while (line_end > 0 && (text[line_end] == '\n' || IsInlineSpace(text[line_end]))) --line_end;
  return !IsOpener(text[line_end]) && text[line_end] != ',' && text[line_end] != ':';
}

}  // namespace

size_t FindLineEnd(Window& text, size_t at) {
  while (text[at] != Window::kEnd) {
    const size_t found = text.text().find('\n', at);
    if (found != std::string_view::npos) return found;
    at = text.text().size();
  }
  return at;
}

Extent ScanString(Window& text, size_t at) {
  const auto quote = static_cast<char>(text[at++]);
  while (text[at] != Window::kEnd) {
    const std::string_view bytes = text.text();
    const size_t end = std::min(bytes.find(quote, at), bytes.size());
    if (const size_t line_end = bytes.substr(0, end).find('\n', at); line_end != bytes.npos) {
      return {line_end, Extent::Fault::kOpenString};
    }
    at = end;
    if (end == bytes.size()) continue;
    size_t escapes = 0;
    while (bytes[end - 1 - escapes] == '\\') ++escapes;
    ++at;
    if (escapes % 2 == 0) return {at};
  }
  return {at, Extent::Fault::kOpenString};
}

size_t SkipBlank(Window& text, size_t at) {
  while (true) {
    at = SkipInlineSpace(text, at);
    if (StartsComment(text, at)) at = FindLineEnd(text, at);
    if (text[at] != '\n') return at;
    ++at;
  }
}

size_t SkipComma(Window& text, size_t at) {
  at = SkipBlank(text, at);
  return text[at] == ',' ? SkipBlank(text, at + 1) : at;
}

size_t SkipCall(Window& text, size_t at) {
  size_t end = at;
  while (end - at < kLongestName && IsNameCharacter(text[end])) ++end;
  return end > at && text[end] == '(' ? SkipBlank(text, end + 1) : at;
}

bool OpensList(Window& text, size_t at) {
  if (text[at] != '{') return text[at] == '[' || text[at] == '(';
  const int next = text[SkipBlank(text, at + 1)];
  return next == '{' || IsDigit(next);
}

Opening OpeningAt(Window& text, size_t at) {
  constexpr int kMostLists = 8;
  Opening opening;
  at = SkipCall(text, at);
  while (OpensList(text, at) && opening.lists < kMostLists) {
    ++opening.lists;
    at = SkipCall(text, SkipBlank(text, at + 1));
  }
  const int c = text[at];
  if (c == '{') {
    opening.core = Opening::Core::kObject;
  } else if (IsQuote(c)) {
    opening.core = Opening::Core::kString;
  } else if (IsDigit(c) || c == '-') {
    opening.core = Opening::Core::kNumber;
  } else {
    for (const std::string_view word : {"true", "false", "True", "False", "np.True", "np.False"}) {
      if (StartsWithWord(text, at, word)) opening.core = Opening::Core::kNumber;
    }
  }
  return opening;
}

Extent ScanValue(Window& text, size_t at, int64_t nesting, std::optional<size_t> line_indent,
                 int64_t depth) {
  static constexpr auto kStops = ByteSet("[]{}()\"'#/`\n");
  static constexpr auto kWordStops = ByteSet("[]{}()\"'#\n\r\t ,:;");
  nesting = std::min(nesting, kDeepestNesting);
  if (depth == 0) {
    const size_t word_end = FindByte(text, at, kWordStops);
    const int c = text[word_end];
    if (IsQuote(c)) return ScanString(text, word_end);
    if (c != '(' && (word_end > at || !IsOpener(c))) return {word_end};
    at = word_end;
  }
  while (true) {
    at = FindByte(text, at, kStops);
    const int c = text[at];
    if (IsOpener(c)) {
      if (++depth > nesting) return {at, Extent::Fault::kTooDeep};
      ++at;
    } else if (IsCloser(c)) {
      ++at;
      if (--depth == 0) return {at};
    } else if (IsQuote(c)) {
      const Extent string = ScanString(text, at);
      if (!string.ok()) return string;
      at = string.end;
    } else if (StartsComment(text, at)) {
      at = FindLineEnd(text, at);
    } else if (c == Window::kEnd || (c == '\n' && line_indent && IsCutAt(text, at, *line_indent))) {
      return {at, Extent::Fault::kOpenBracket};
    } else {
      ++at;
    }
  }
}

Items::Items(Window& text, size_t at) : text_(text) {
  at = SkipCall(text, at);
  is_whole_ = IsOpener(text[at]);
  has_keys_ = !OpensList(text, at);
  end_ = at + 1;
}

bool Items::Next() {
  if (!IsWhole()) return false;
  is_whole_ = false;
  start_ = SkipComma(text_, end_);
  if (has_keys_) {
    if (!IsQuote(text_[start_])) return false;
    const Extent key = ScanString(text_, start_);
    const size_t colon = SkipBlank(text_, key.end);
    if (!key.ok() || text_[colon] != ':') return false;
    key_ = start_;
    key_end_ = key.end;
    start_ = SkipBlank(text_, colon + 1);
  }
  if (IsCloser(text_[start_]) || text_[start_] == Window::kEnd) return false;
  is_whole_.reset();
  ++number_;
  return true;
}

bool Items::IsWhole() {
  if (!is_whole_) {
    const Extent value = ScanValue(text_, start_);
    end_ = value.end;
    const bool is_closed = end_ > start_ && (IsCloser(text_[end_ - 1]) || IsQuote(text_[end_ - 1]));
    is_whole_ = value.ok() && end_ > start_ && (is_closed || text_[end_] != Window::kEnd);
  }
  return *is_whole_;
}

}  // namespace bitmaze
