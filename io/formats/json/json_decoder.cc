// A record is first tried on the fast path, straight from the buffer. Otherwise its end is found by
// counting brackets, and it is parsed whole. Only one record is ever in memory.
#include "io/formats/json/json_decoder.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/layout.h"
#include "io/formats/json/statement.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

using Layout = JsonLayout::Kind;
using FieldStatements = std::vector<FieldStatement>;

constexpr std::string_view kNoValue =
    "broken JSON: expected a list or an object; a title or a remark needs a # before it";

// Moves to the next '\n', or to the end, in bounded memory.
void PassToLineEnd(Cursor& cursor) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    const size_t end = text.find('\n');
    cursor.Skip(std::min(end, text.size()));
    if (end != std::string_view::npos) return;
  }
}

// Passes white space, comments, the comma or semicolon after a value, and the byte-order marks of
// files that were joined.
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
    } else if (c == kByteOrderMark[0] && cursor.TryPeek(3).starts_with(kByteOrderMark)) {
      cursor.Skip(kByteOrderMark.size());
    } else {
      return;
    }
  }
}

// Whether what follows a value on its line shows that its brackets closed where they were meant to.
bool EndsStatement(Window& text, size_t end) {
  size_t at = SkipInlineSpace(text, end);
  if (text[end - 1] == '}' &&
      (text[at] == '{' || text[at] == static_cast<uint8_t>(kByteOrderMark[0])))
    return true;
  const bool is_parted = text[at] == ',' || text[at] == ';';
  if (is_parted) at = SkipInlineSpace(text, at + 1);
  const int c = text[at];
  return c == '\n' || c == Window::kEnd || StartsComment(text, at) ||
         (is_parted && !IsOpener(c) && (FieldAt(text, at) || SkipAssignment(text, at) > at));
}

// Adds the fields that follow a pasted list, and returns where they end. Before another maze, they
// are that one's from the last empty line on, or all of them if this maze had its own above it.
size_t AddFieldsAfter(Window& text, size_t end, FieldStatements& fields) {
  const size_t above = fields.size();
  std::optional<size_t> own;
  size_t at = end;
  for (size_t last = end;; last = fields.back().end) {
    at = SkipToStatement(text, last);
    if (Window(text.Slice(last, at)).LineEndsBefore(at - last) > 1) own = fields.size();
    const std::optional<FieldStatement> field = FieldAt(text, at);
    if (!field || !EndsStatement(text, field->end)) break;
    fields.push_back(*field);
  }
  if (OpeningAt(text, SkipAssignment(text, at)).lists > 0) {
    const bool leads = std::any_of(fields.begin(), fields.begin() + above,
                                   [](const auto& field) { return GivesAnEnd(field.name.role); });
    fields.resize(leads ? above : own.value_or(fields.size()));
  }
  return fields.size() > above ? fields.back().end : end;
}

// `fields` are places in `text`.
void KeepJsonFields(std::string_view record, const Window& text, const FieldStatements& fields,
                    RecordBuilder& builder, FieldKeeper& keeper) {
  keeper.Begin(builder);
  keeper.AddMembers(record);
  for (const FieldStatement& field : fields) {
    keeper.AddValue(text.Slice(field.key, field.key_end), text.Slice(field.value, field.end));
  }
  keeper.Finish();
}

class JsonDecoder : public Decoder {
 public:
  JsonDecoder(Settings settings, JsonLayout layout, Dialect dialect)
      : settings_(std::move(settings)),
        alphabet_(settings_),
        layout_(std::move(layout)),
        dialect_(dialect),
        outer_(layout_.kind == Layout::kList ? layout_.list : MazeList{.field = settings_.field}) {}

  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<RecordReader>(settings_, alphabet_, dialect_);
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const override {
    auto& reader = static_cast<RecordReader&>(*scratch);
    Window text(cursor, settings_.limits.record_bytes);
    if (layout_.kind == Layout::kRowLines) {
      ReadLinesOfCells(text, cursor, builder, reader);
    } else if (layout_.kind == Layout::kList && IsCloser(text[0])) {
      return LeaveList(text, cursor);
    } else if (!ReadFromBuffer(text, cursor, builder, reader)) {
      ReadFramed(text, cursor, builder, reader);
    }
    PassJsonFiller(cursor);
    if (layout_.kind == Layout::kList && cursor.AtEnd()) {
      throw BadInput("the list of mazes is never closed; the file may be cut short");
    }
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    if (layout_.kind == Layout::kRowLines) return std::nullopt;
    Window text(window);
    for (auto at = static_cast<size_t>(from - window_offset); at < window.size(); ++at) {
      if (window[at] != '[' && window[at] != '{') continue;
      size_t before = at;
      while (before > 0 && IsInlineSpace(window[before - 1])) --before;
      const char previous = before > 0 ? window[before - 1] : '\0';
      if (layout_.line_indent ? previous == '\n' && at - before <= *layout_.line_indent
                              : (previous == ',' || previous == '\n' || previous == '}') &&
                                    LooksLikeFirstRecord(text, at)) {
        return window_offset + static_cast<int64_t>(at);
      }
    }
    return std::nullopt;
  }

 private:
  bool LooksLikeFirstRecord(Window& text, size_t at) const {
    return OpeningAt(text, at) == layout_.opening &&
           text.text().substr(SkipBlank(text, at + 1)).starts_with(layout_.first_key);
  }

  size_t record_bytes() const { return static_cast<size_t>(settings_.limits.record_bytes); }

  void Start(const MazeList& list, RecordReader& reader) const {
    reader.fields().Start({list.field, PathsOf(settings_).answer});
    if (!list.shared.empty()) reader.fields().AddShared(list.shared);
  }

  void Finish(RecordBuilder& builder) const {
    if (layout_.has_cells_apart) builder.RuleOutCorners("another line of the file may give an end");
    builder.Finish();
  }

  bool ReadFromBuffer(Window& text, Cursor& cursor, RecordBuilder& builder,
                      RecordReader& reader) const {
    Start(outer_, reader);
    const auto [end, line_ends] =
        reader.ReadQuickly(text.text().substr(0, record_bytes()), cursor.line(), builder);
    if (end == 0) return false;
    if (layout_.kind == Layout::kValues) {
      const bool ends_line = text[end] == '\n';
      if (!ends_line && !EndsStatement(text, end)) return false;
      const bool is_whole = text[0] == '{' || (ends_line && text[end + 1] == '[' &&
                                               (text[end + 2] == '[' || text[end + 2] == '"'));
      if (!is_whole && FieldAt(text, SkipToStatement(text, end))) return false;
    }
    if (settings_.keep.any())
      KeepJsonFields(text.Slice(0, end), text, {}, builder, reader.keeper());
    Finish(builder);
    cursor.Skip(end, line_ends);
    return true;
  }

  void ReadFramed(Window& text, Cursor& cursor, RecordBuilder& builder,
                  RecordReader& reader) const {
    const bool is_item = layout_.kind == Layout::kList;
    FieldStatements fields;
    size_t first = 0;
    for (auto field = is_item ? std::nullopt : FieldAt(text, 0); field && field->value > first;
         field = FieldAt(text, first)) {
      fields.push_back(*field);
      first = SkipToStatement(text, field->end);
    }
    if (!is_item) first = SkipAssignment(text, first);
    const size_t buffered = text.text().size();
    const Extent value = ScanValue(text, first, settings_.limits.nesting, layout_.line_indent);
    if (first == 0 && value.end > buffered && ReadFromBuffer(text, cursor, builder, reader)) return;
    if (is_item && value.ok() && text.Slice(first, value.end) == "...") {
      throw BadInput(std::string(kElidedCause));
    }
    const bool is_sound = value.ok() && value.end > first && value.end <= record_bytes();
    if (!is_sound || !(is_item || EndsStatement(text, value.end))) {
      return PassBroken(text, first, value, cursor, builder);
    }
    const bool is_pasted = !is_item && OpeningAt(text, first).lists > 0;
    const size_t end = is_pasted ? AddFieldsAfter(text, value.end, fields) : value.end;

    const int64_t line = cursor.line() + text.LineEndsBefore(first);
    const std::string_view record = text.Slice(first, value.end);
    // With --shape, a list of flattened grids would also read as one maze.
    if (is_item || !settings_.shape ||
        !ReadWholeList(record, line, text, fields, builder, reader)) {
      ReadOne(record, line, outer_, text, fields, builder, reader);
      if (is_item || !builder.failed() ||
          !ReadWholeList(record, line, text, fields, builder, reader)) {
        Finish(builder);
      }
    }
    cursor.Skip(end, text.LineEndsBefore(end));
  }

  // Leaves the record to be finished. `fields` are places in `text`.
  void ReadOne(std::string_view record, int64_t line, const MazeList& list, const Window& text,
               const FieldStatements& fields, RecordBuilder& builder, RecordReader& reader) const {
    Start(list, reader);
    for (const FieldStatement& field : fields) {
      reader.fields().AddValue(text.Slice(field.key, field.key_end), field.name,
                               text.Slice(field.value, field.end));
    }
    if (const auto fault = reader.fields().parser().FaultIn(record)) {
      builder.Begin(settings_, line);
      const bool is_title = !IsOpener(record[0]) && fault->offset == 0;
      return builder.Fail(is_title ? kNoValue : fault->cause,
                          line + std::count(record.begin(), record.begin() + fault->offset, '\n'));
    }
    if (Window value(record); value[0] != '{' || OpensList(value, 0)) {
      reader.ReadBare(record, line, builder);
    } else {
      reader.fields().AddMembers(record);
      reader.Read(line, builder);
    }
    if (settings_.keep.any()) KeepJsonFields(record, text, fields, builder, reader.keeper());
  }

  // Reads a value, one of several, if it is a list of mazes.
  bool ReadWholeList(std::string_view value, int64_t line, const Window& text,
                     const FieldStatements& fields, RecordBuilder& builder,
                     RecordReader& reader) const {
    Window window(value);
    std::optional<MazeList> list;
    try {
      list = FindMazeList(window, 0, settings_);
    } catch (const BadInput& doubt) {
      builder.Begin(settings_, line);
      builder.Fail(doubt.what());
      builder.Finish();
      return true;
    }
    // A broken line is one row, whatever it looks like.
    if (!list || reader.fields().parser().FaultIn(value)) return false;
    size_t counted = 0;
    for (Items items(window, list->start); items.Next() && items.IsWhole();) {
      line += std::count(value.begin() + counted, value.begin() + items.start(), '\n');
      counted = items.start();
      ReadOne(items.value(), line, *list, text, fields, builder, reader);
      Finish(builder);
    }
    return counted > 0;
  }

  std::string TooLong() const {
    return Cat("the record is longer than ", record_bytes(), " bytes; raise --max-record-bytes");
  }

  std::pair<Refusal, std::string> Diagnose(Window& text, size_t first, const Extent& value) const {
    // In JSON Lines, a fault on a later line belongs to the records there.
    const bool ran_on = layout_.line_indent && !value.ok() && value.end > FindLineEnd(text, first);
    if (value.fault == Extent::Fault::kTooDeep && !ran_on) {
      const int64_t most = std::min(settings_.limits.nesting, kDeepestNesting);
      return {Refusal::kLimit, Cat("brackets are nested more than ", most, " deep",
                                   most < kDeepestNesting ? "; raise --max-nesting" : "")};
    }
    if (value.end > record_bytes() && !ran_on) return {Refusal::kLimit, TooLong()};
    if (value.fault == Extent::Fault::kOpenString && !ran_on) {
      return {Refusal::kInvalid, "broken JSON: a string is never closed"};
    }
    if (!value.ok()) return {Refusal::kInvalid, "broken JSON: a bracket is never closed"};
    const bool is_closed = value.end > first && IsCloser(text[value.end - 1]);
    return {Refusal::kInvalid, is_closed ? "broken JSON: more text follows the closing bracket"
                                         : std::string(kNoValue)};
  }

  // Refuses one record. The next starts on a later line, unless brackets leave its place unknown.
  void PassBroken(Window& text, size_t first, const Extent& value, Cursor& cursor,
                  RecordBuilder& builder) const {
    const auto [refusal, cause] = Diagnose(text, first, value);
    const bool is_lost = layout_.kind == Layout::kList || (!layout_.line_indent && !value.ok());
    const bool is_at_fault = is_lost && value.fault == Extent::Fault::kOpenString;
    const size_t place = is_at_fault || (!layout_.line_indent && value.ok()) ? value.end : first;
    cursor.Skip(place, text.LineEndsBefore(place));
    if (is_lost && refusal == Refusal::kLimit) throw LimitReached(cause);
    if (is_lost) throw BadInput(Cat(cause, "; nothing after it is read"));
    builder.Begin(settings_, cursor.line());
    builder.Refuse(refusal, cause);
    builder.Finish();
    for (PassToLineEnd(cursor); !cursor.AtEnd(); PassToLineEnd(cursor)) {
      cursor.Skip(1, 1);
      Window line(cursor, settings_.limits.record_bytes);
      if (SkipInlineSpace(line, 0) <= layout_.line_indent.value_or(0) && !IsCloser(line[0])) return;
    }
  }

  // At the list's closing bracket: passes what encloses it, and enters a list that follows.
  void LeaveList(Window& text, Cursor& cursor) const {
    const int64_t calls = layout_.list_is_in_call ? 1 : 0;
    if (outer_.objects > 0) CheckMembersAfter(text, 1, outer_, settings_);
    const Extent rest = ScanValue(text, 0, kDeepestNesting, {}, outer_.objects + calls + 1);
    if (text.overflowed()) throw LimitReached(TooLong());
    if (!rest.ok()) throw BadInput("broken JSON: a bracket around the list is never closed");
    cursor.Skip(rest.end, text.LineEndsBefore(rest.end));
    PassJsonFiller(cursor);
    if (cursor.AtEnd()) return;
    Window more(cursor, settings_.limits.record_bytes);
    const std::optional<MazeList> next = FindMazeList(more, SkipAssignment(more, 0), settings_);
    const size_t opener = next ? SkipCall(more, next->start) : 0;
    const size_t first = SkipBlank(more, opener + 1);
    if (!next || next->objects != outer_.objects || next->field != outer_.field ||
        next->shared != outer_.shared || (opener > next->start) != layout_.list_is_in_call ||
        more[first] == Window::kEnd) {
      throw BadInput("broken JSON: more text follows the end of the list of mazes");
    }
    cursor.Skip(first, more.LineEndsBefore(first));
  }

  // Joins the lines up to an empty one into a list.
  void ReadLinesOfCells(Window& text, Cursor& cursor, RecordBuilder& builder,
                        RecordReader& reader) const {
    std::string list = "[";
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
    ReadOne({list.data(), size}, cursor.line(), outer_, text, {}, builder, reader);
    Finish(builder);
    cursor.Skip(end, text.LineEndsBefore(end));
  }

  const Settings settings_;
  const Alphabet alphabet_;
  const JsonLayout layout_;
  const Dialect dialect_;
  const MazeList outer_;  // The list that is being read, or what stands for it.
};

}  // namespace

Opened OpenJson(const Document& document, const Settings& settings, Dialect dialect) {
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
