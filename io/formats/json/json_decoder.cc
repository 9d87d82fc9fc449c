// A record is first tried on the fast path, straight from the buffer. Otherwise its end is found by
// counting brackets, and it is parsed whole. Only one record is ever in memory.
#include "io/formats/json/json_decoder.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/layout.h"
#include "io/formats/json/python_literal.h"
#include "io/formats/json/quick_record.h"

namespace bitmaze {
namespace {

using Layout = JsonLayout::Kind;

struct JsonScratch : Attachment {
  std::optional<RecordParser> parser;  // Made when the fast path first gives up.
  std::string cells;
  std::string rewritten;
};

// Moves to the next '\n', or to the end, in bounded memory.
void PassToLineEnd(Cursor& cursor) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    const size_t end = text.find('\n');
    cursor.Skip(std::min(end, text.size()));
    if (end != std::string_view::npos) return;
  }
}

// Passes white space, comments, and the comma or semicolon after a value.
void PassJsonFiller(Cursor& cursor) {
  bool after_value = true;
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    const char c = text[0];
    Window ahead(c == '/' || c == '`' ? cursor.TryPeek(2) : text);
    if (StartsComment(ahead, 0)) {
      PassToLineEnd(cursor);
    } else if (c == '\n') {
      cursor.Skip(1, 1);
    } else if (IsInlineSpace(c) || ((c == ',' || c == ';') && std::exchange(after_value, false))) {
      cursor.Skip(1);
    } else {
      return;
    }
  }
}

// Whether only a comma, a semicolon or a comment follows on this line.
bool EndsLine(Window& text, size_t at) {
  at = SkipInlineSpace(text, at);
  if (text[at] == ',' || text[at] == ';') at = SkipInlineSpace(text, at + 1);
  const int c = text[at];
  return c == '\n' || c == Window::kEnd || StartsComment(text, at);
}

class JsonDecoder : public Decoder {
 public:
  JsonDecoder(const Settings& settings, JsonLayout layout, JsonDialect dialect)
      : settings_(settings),
        alphabet_(settings_),
        layout_(std::move(layout)),
        dialect_(dialect),
        field_(layout_.kind == Layout::kList ? layout_.list.field : settings_.field),
        has_fast_path_(dialect == nullptr && !settings.shape &&
                       settings.limits.nesting >= kQuickNesting) {}

  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<JsonScratch>();
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* attachment) const override {
    auto& scratch = static_cast<JsonScratch&>(*attachment);
    Window text(cursor, settings_.limits.record_bytes);
    if (layout_.kind == Layout::kRowLines) {
      ReadLinesOfCells(text, cursor, builder, scratch);
    } else if (layout_.kind == Layout::kList && IsCloser(text[0])) {
      return LeaveList(text, cursor);
    } else if (!ReadFromBuffer(text, cursor, builder, scratch)) {
      ReadFramed(text, cursor, builder, scratch);
    }
    PassJsonFiller(cursor);
    if (layout_.kind == Layout::kList && cursor.AtEnd()) {
      builder.Begin(settings_, cursor.line());
      builder.Fail("the list of mazes is never closed; the file may be cut short");
      builder.Finish();
    }
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    if (layout_.kind == Layout::kRowLines) return std::nullopt;
    Window text(window);
    const bool by_lines = layout_.boundary.kind == Boundary::Kind::kAnyLine;
    for (auto at = static_cast<size_t>(from - window_offset); at < window.size(); ++at) {
      if (window[at] != '[' && window[at] != '{') continue;
      size_t before = at;
      while (before > 0 && IsInlineSpace(window[before - 1])) --before;
      if (before == 0) continue;
      const char previous = window[before - 1];
      const bool starts_line = previous == '\n' && at - before <= layout_.boundary.indent;
      const bool follows_item = previous == ',' || previous == '\n' || previous == '}';
      if (by_lines ? starts_line : follows_item && LooksLikeFirstRecord(text, at)) {
        return window_offset + static_cast<int64_t>(at);
      }
    }
    return std::nullopt;
  }

 private:
  bool LooksLikeFirstRecord(Window& text, size_t at) const {
    return OpeningAt(text, at) == layout_.boundary.opening &&
           text.text().substr(SkipBlank(text, at + 1)).starts_with(layout_.first_key);
  }

  size_t record_bytes() const { return static_cast<size_t>(settings_.limits.record_bytes); }

  // Whether what follows a value shows that its brackets closed where they were meant to.
  bool EndsRecord(Window& text, size_t end) const {
    if (EndsLine(text, end)) return true;
    if (layout_.kind == Layout::kValues) {
      return text[end - 1] == '}' && text[SkipInlineSpace(text, end)] == '{';
    }
    const size_t next = SkipComma(text, end);
    if (OpeningAt(text, next) == layout_.boundary.opening) return true;
    if (layout_.boundary.kind == Boundary::Kind::kNone) return true;
    // Where items have a line each, a stray bracket must not pass for the end of the list.
    constexpr size_t kNear = 2048;
    size_t line_end = end;
    while (line_end < end + kNear && text[line_end] != '\n') ++line_end;
    if (text[line_end] != '\n' || text[line_end - (text[line_end - 1] == '\r' ? 2 : 1)] != ',') {
      return true;
    }
    return !layout_.boundary.StartsRecord(text, line_end + 1);
  }

  bool ReadFromBuffer(Window& text, Cursor& cursor, RecordBuilder& builder,
                      JsonScratch& scratch) const {
    if (!has_fast_path_) return false;
    builder.Begin(settings_, cursor.line());
    const size_t end = ReadQuickRecord(text.text().substr(0, record_bytes()), false, field_,
                                       alphabet_, builder, scratch.cells);
    if (end == 0 || !EndsRecord(text, end)) return false;
    builder.Finish();
    cursor.Skip(end);
    return true;
  }

  void ReadFramed(Window& text, Cursor& cursor, RecordBuilder& builder,
                  JsonScratch& scratch) const {
    const size_t title_end =
        layout_.titled && layout_.kind == Layout::kValues ? SkipTitle(text, 0) : 0;
    const size_t first = layout_.kind == Layout::kValues ? SkipAssignment(text, title_end) : 0;
    const Extent value = ScanValue(text, first, settings_.limits.nesting, layout_.boundary);
    if (layout_.kind == Layout::kList && value.ok() && text.Slice(first, value.end) == "...") {
      throw BadInput(std::string(kElidedCause));
    }
    const bool is_sound = value.ok() && value.end > first && value.end <= record_bytes();
    if (!is_sound || !EndsRecord(text, value.end)) return PassBroken(text, value, cursor, builder);

    const int64_t line = cursor.line() + text.LineEndsBefore(first);
    const std::string_view record = text.Slice(first, value.end);
    // With --shape, a list of flattened grids would also read as one maze.
    const bool may_be_list = layout_.kind == Layout::kValues;
    if (!(may_be_list && settings_.shape && ReadWholeList(record, line, builder, scratch))) {
      ReadOne(record, line, field_, builder, scratch);
      if (title_end > 0 && record[0] != '{') {
        builder.SetId(
            FromAbsl(absl::StripAsciiWhitespace(ToAbsl(text.Slice(0, FindLineEnd(text, 0))))));
      }
      if (!(may_be_list && builder.failed() && ReadWholeList(record, line, builder, scratch))) {
        builder.Finish();
      }
    }
    cursor.Skip(value.end, text.LineEndsBefore(value.end));
  }

  // Leaves the record to be finished.
  void ReadOne(std::string_view record, int64_t line, std::string_view field,
               RecordBuilder& builder, JsonScratch& scratch) const {
    if (has_fast_path_) {
      builder.Begin(settings_, line);
      if (ReadQuickRecord(record, true, field, alphabet_, builder, scratch.cells) ==
          record.size()) {
        return;
      }
    }
    if (!scratch.parser) scratch.parser.emplace(settings_, alphabet_, dialect_);
    scratch.parser->Read(record, line, field, builder);
  }

  // Reads a value, one of several, if it is a list of mazes.
  bool ReadWholeList(std::string_view value, int64_t line, RecordBuilder& builder,
                     JsonScratch& scratch) const {
    Window text(value);
    std::optional<MazeList> list;
    try {
      list = FindMazeList(text, 0, settings_);
    } catch (const BadInput& doubt) {
      builder.Begin(settings_, line);
      builder.Fail(doubt.what());
      builder.Finish();
      return true;
    }
    // A broken line is one row, whatever it looks like.
    if (!list || PythonToJson(value, scratch.rewritten)) return false;
    size_t counted = 0;
    for (size_t at = list->first; !IsCloser(text[at]);) {
      const size_t end = ScanValue(text, at, kDeepestNesting).end;
      if (end == at) break;
      line += std::count(value.begin() + counted, value.begin() + at, '\n');
      counted = at;
      ReadOne(text.Slice(at, end), line, list->field, builder, scratch);
      builder.Finish();
      at = SkipComma(text, end);
    }
    return counted > 0;
  }

  std::string TooLong() const {
    return Cat("the record is longer than ", record_bytes(), " bytes; raise --max-record-bytes");
  }

  std::pair<Refusal, std::string> Diagnose(Window& text, const Extent& value) const {
    if (value.fault == Extent::Fault::kTooDeep) {
      const int64_t most = std::min(settings_.limits.nesting, kDeepestNesting);
      return {Refusal::kLimit, Cat("brackets are nested more than ", most, " deep",
                                   most < kDeepestNesting ? "; raise --max-nesting" : "")};
    }
    if (value.end > record_bytes()) return {Refusal::kLimit, TooLong()};
    if (value.fault == Extent::Fault::kOpenString) {
      return {Refusal::kInvalid, "broken JSON: a string is never closed"};
    }
    if (!value.ok()) return {Refusal::kInvalid, "broken JSON: a bracket is never closed"};
    return {Refusal::kInvalid, value.end > 0 && IsCloser(text[value.end - 1])
                                   ? "broken JSON: more text follows the closing bracket"
                                   : "broken JSON: expected a list or an object"};
  }

  // Refuses one record, and goes to the next line that starts one.
  void PassBroken(Window& text, const Extent& value, Cursor& cursor, RecordBuilder& builder) const {
    const auto [refusal, cause] = Diagnose(text, value);
    const Boundary& boundary = layout_.boundary;
    const bool is_alone = layout_.kind == Layout::kList && text.LineEndsBefore(value.end) == 0 &&
                          text[value.end] != '\n';
    if (boundary.kind == Boundary::Kind::kNone ||
        (is_alone && (refusal == Refusal::kLimit || text[value.end] == Window::kEnd))) {
      if (refusal == Refusal::kLimit) throw LimitReached(cause);
      throw BadInput(cause);
    }
    const bool in_string = value.fault == Extent::Fault::kOpenString;
    builder.Begin(settings_, cursor.line());
    builder.Refuse(refusal, cause,
                   cursor.line() + (in_string ? text.LineEndsBefore(value.end) : 0));
    builder.Finish();
    for (PassToLineEnd(cursor); !cursor.AtEnd(); PassToLineEnd(cursor)) {
      cursor.Skip(1, 1);
      Window line(cursor, settings_.limits.record_bytes);
      if (boundary.kind == Boundary::Kind::kAnyLine || boundary.StartsRecord(line, 0)) return;
      // A title, or a record that lost its first bracket, is a broken record too.
      if (layout_.kind == Layout::kValues && value.ok() && IsOpener(line[0])) return;
      const size_t indent = SkipInlineSpace(line, 0);
      if (layout_.kind == Layout::kList && line[indent] == ']' &&
          (indent < boundary.indent || line[SkipBlank(line, indent + 1)] == Window::kEnd)) {
        return;
      }
    }
  }

  // At the list's closing bracket: passes what encloses it, and enters a list that follows.
  void LeaveList(Window& text, Cursor& cursor) const {
    if (layout_.list.in_object) CheckMembersAfter(text, 1, layout_.list, settings_);
    const Extent rest = ScanValue(text, 0, kDeepestNesting, {}, layout_.list.depth);
    if (text.overflowed()) throw LimitReached(TooLong());
    if (!rest.ok()) throw BadInput("broken JSON: a bracket around the list is never closed");
    cursor.Skip(rest.end, text.LineEndsBefore(rest.end));
    PassJsonFiller(cursor);
    if (cursor.AtEnd()) return;
    Window more(cursor, settings_.limits.record_bytes);
    const std::optional<MazeList> next = FindMazeList(more, SkipAssignment(more, 0), settings_);
    if (!next || next->depth != layout_.list.depth || next->field != field_ ||
        more[next->first] == Window::kEnd) {
      throw BadInput("broken JSON: more text follows the end of the list of mazes");
    }
    cursor.Skip(next->first, more.LineEndsBefore(next->first));
  }

  // Joins the lines up to an empty one into a list.
  void ReadLinesOfCells(Window& text, Cursor& cursor, RecordBuilder& builder,
                        JsonScratch& scratch) const {
    std::string& list = scratch.rewritten;
    list.assign(1, '[');
    size_t end = 0;
    for (size_t at = 0; text[at] != '\n' && text[at] != Window::kEnd;) {
      end = FindLineEnd(text, at);
      Window row(text.Slice(at, end));
      const size_t cells = ScanValue(row, 0, 1).end;
      list += row.Slice(0, cells);
      const bool has_commas = row.Slice(0, cells).find(',') != std::string_view::npos;
      if (has_commas && row[SkipInlineSpace(row, cells)] != ',') list += ',';
      list += row.text().substr(cells);
      list += '\n';
      at = text[end] == '\n' ? SkipInlineSpace(text, end + 1) : end;
    }
    if (end > record_bytes()) throw LimitReached(TooLong());
    list += ']';
    const size_t size = list.size();
    list.append(Cursor::kPadding, ' ');
    ReadOne({list.data(), size}, cursor.line(), field_, builder, scratch);
    builder.Finish();
    cursor.Skip(end, text.LineEndsBefore(end));
  }

  const Settings settings_;
  const Alphabet alphabet_;
  const JsonLayout layout_;
  const JsonDialect dialect_;
  const std::string field_;
  const bool has_fast_path_;
};

}  // namespace

Opened OpenJson(const Document& document, const Settings& settings, JsonDialect dialect) {
  constexpr int64_t kLeastView = 1 << 20;  // A low limit must not change the layout.
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  Window text(cursor, std::max(settings.limits.record_bytes, kLeastView));
  JsonLayout layout = FindJsonLayout(text, settings);
  if (text[layout.first] == Window::kEnd) {
    throw BadInput(layout.kind == Layout::kList ? "broken JSON: a bracket is never closed"
                                                : "there is no JSON value");
  }
  Opened opened;
  opened.first_offset = static_cast<int64_t>(layout.first);
  opened.lines_before = text.LineEndsBefore(layout.first);
  opened.decoder = std::make_shared<JsonDecoder>(settings, std::move(layout), dialect);
  return opened;
}

}  // namespace bitmaze
