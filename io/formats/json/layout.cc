#include "io/formats/json/layout.h"

#include <algorithm>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/field_names.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

using Core = Opening::Core;

// A value is judged by this much of it, so that a long list is not read twice.
constexpr size_t kSampleBytes = size_t{1} << 18;

// Lasts until `text` is next used.
Window SampleAt(Window& text, size_t at) {
  static_cast<void>(text[at + kSampleBytes - 1]);
  return Window(text.text().substr(std::min(at, text.text().size()), kSampleBytes));
}

size_t FirstItem(Window& text, size_t list) { return SkipBlank(text, SkipCall(text, list) + 1); }

// Calls `visit` with the start and the end of each item of a list, while it returns true.
template <class Visit>
void VisitItems(Window& text, size_t list, Visit visit) {
  for (size_t at = FirstItem(text, list);;) {
    const Extent item = ScanValue(text, at, kDeepestNesting);
    if (item.end == at || !visit(at, item.end) || !item.ok()) return;
    at = SkipComma(text, item.end);
  }
}

// In a quoted string, with each escape as one.
int64_t QuotedCharacters(std::string_view quoted) {
  int64_t count = static_cast<int64_t>(CountCharacters(quoted)) - 2;
  for (size_t at = quoted.find('\\'); at < quoted.size() - 1; at = quoted.find('\\', at + 2)) {
    count -= quoted[at + 1] == 'u' ? 5 : quoted[at + 1] == 'x' ? 3 : 1;
  }
  return count;
}

std::string_view FirstString(Window& text, size_t list) {
  const size_t at = SkipCall(text, FirstItem(text, list));
  if (!IsQuote(text[at])) return "''";
  return text.Slice(at, ScanValue(text, at, 1).end);
}

int64_t CountItems(Window& text, size_t list) {
  int64_t count = 0;
  VisitItems(text, list, [&](size_t, size_t) { return ++count > 0; });
  return count;
}

bool IsFlattened(int64_t cells, const Settings& settings) {
  return settings.shape && settings.shape->rows > 1 && cells % settings.shape->rows == 0 &&
         cells / settings.shape->rows == settings.shape->cols;
}

bool IsListOfMazes(Window sample, const Settings& settings) {
  const Opening opening = OpeningAt(sample, 0);
  if (opening.lists == 0) return false;
  if (opening.core == Core::kObject || opening.lists > 2) return true;
  if (opening.lists == 1) {
    if (opening.core != Core::kString) return false;
    const std::string_view first = FirstString(sample, 0);
    const size_t line_end = first.find("\\n", 2);
    return (line_end != std::string_view::npos && line_end + 3 < first.size()) ||
           IsFlattened(QuotedCharacters(first), settings);
  }
  if (IsFlattened(CountItems(sample, FirstItem(sample, 0)), settings)) return true;
  // Lists of one-character strings are rows; anything longer or deeper shows a maze.
  bool found = false;
  VisitItems(sample, 0, [&](size_t item, size_t end) {
    const Opening inner = OpeningAt(sample, item);
    found = end < kSampleBytes || opening.core == Core::kString;
    found = found && inner == Opening{1, Core::kString} &&
            QuotedCharacters(FirstString(sample, item)) > 1;
    return !found && opening.core != Core::kNumber;
  });
  return found;
}

struct Member {
  std::string key;
  size_t value = 0;
};

std::optional<Member> MemberAt(Window& text, size_t at) {
  if (!IsQuote(text[at])) return std::nullopt;
  const Extent key = ScanValue(text, at, 1);
  const size_t colon = SkipBlank(text, key.end);
  if (!key.ok() || text[colon] != ':') return std::nullopt;
  return Member{std::string(text.Slice(at + 1, key.end - 1)), SkipBlank(text, colon + 1)};
}

std::optional<Member> MemberAfter(Window& text, const Member& member) {
  const Extent value = ScanValue(text, member.value, kDeepestNesting);
  return value.ok() ? MemberAt(text, SkipComma(text, value.end)) : std::nullopt;
}

std::string_view FirstStep(std::string_view field) { return field.substr(0, field.find('.')); }

// Whether a member's value is a list of mazes, or of objects that seem to hold one.
bool HoldsMazes(Window& text, const Member& member, std::string_view field,
                const Settings& settings) {
  if (OpeningAt(text, member.value).lists == 0) return false;
  Window sample = SampleAt(text, member.value);
  if (OpeningAt(sample, 0) != Opening{1, Core::kObject}) {
    if (!field.empty() || !IsListOfMazes(sample, settings)) return false;
    // Lists of paths, and of words, have the same brackets as lists of mazes.
    const auto has = [&](const char* word) { return member.key.find(word) != std::string::npos; };
    return !has("path") && !has("solution") && !has("answer") && !has("route");
  }
  for (auto inner = MemberAt(sample, SkipBlank(sample, FirstItem(sample, 0) + 1)); inner;
       inner = MemberAfter(sample, *inner)) {
    if (LookUpField(inner->key, FirstStep(field)).role == FieldRole::kMaze) return true;
    if (field.empty() && (inner->key == "world" || inner->key == "metadata")) return true;
  }
  return false;
}

void RefuseSharedEnds(Window& text, const Member& member) {
  const FieldName name = LookUpField(member.key, "");
  const Opening opening = OpeningAt(text, member.value);
  const bool has_numbers =
      opening.core == Core::kNumber && (opening.lists > 0 || !name.only_if_cell);
  if (GivesAnEnd(name.role) &&
      (has_numbers || (opening.core == Core::kObject && !name.only_if_cell))) {
    throw BadInput(Cat("\"", member.key, "\" stands beside a list of mazes; put it in each record",
                       ", or remove it and give --from and --to"));
  }
}

[[noreturn]] void RefuseSecondList(std::string_view key) {
  throw BadInput(Cat("\"", key, "\" is a second list of mazes; choose one with --field"));
}

MazeList ListAt(Window& text, size_t at, int64_t objects, std::string_view field, bool named) {
  const int64_t brackets = SkipCall(text, at) > at ? 2 : 1;
  return {FirstItem(text, at), objects + brackets, objects > 0, named, std::string(field)};
}

std::optional<MazeList> FindListInObject(Window& text, size_t at, int64_t objects,
                                         std::string_view field, const Settings& settings) {
  std::vector<Member> lists;
  std::vector<Member> others;
  for (auto member = MemberAt(text, SkipBlank(text, at + 1)); member;
       member = MemberAfter(text, *member)) {
    if (!field.empty() && (member->key == field || member->key == FirstStep(field))) {
      const std::string_view rest = field.substr(std::min(field.size(), member->key.size() + 1));
      if (text[member->value] == '{' && objects < kDeepestNesting) {
        return FindListInObject(text, member->value, objects + 1, rest, settings);
      }
      if (!IsListOfMazes(SampleAt(text, member->value), settings)) return std::nullopt;
      for (const Member& other : others) RefuseSharedEnds(text, other);
      return ListAt(text, member->value, objects, rest, true);
    }
    if (HoldsMazes(text, *member, field, settings)) {
      lists.push_back(*member);
      Window sample = SampleAt(text, member->value);
      const bool is_long = !ScanValue(sample, 0, kDeepestNesting).ok();
      // What follows a long list is checked when the reading gets there.
      if (is_long && (field.empty() || OpeningAt(sample, 0).core == Core::kObject)) break;
    } else if (LookUpField(member->key, field).role == FieldRole::kMaze &&
               OpeningAt(text, member->value).lists > 0) {
      return std::nullopt;
    } else if (LookUpField(member->key, field).role != FieldRole::kOther) {
      others.push_back(*member);
    }
  }
  if (lists.empty()) return std::nullopt;
  if (lists.size() > 1) RefuseSecondList(lists[1].key);
  for (const Member& other : others) RefuseSharedEnds(text, other);
  return ListAt(text, lists[0].value, objects, field, false);
}

// The end of a value that starts at `at` and closes on the same line.
std::optional<size_t> EndOnSameLine(Window& text, size_t at) {
  if (!IsOpener(text[SkipCall(text, at)])) return std::nullopt;
  const Extent value = ScanValue(text, at, kDeepestNesting);
  if (!value.ok() || text.Slice(at, value.end).find('\n') != std::string_view::npos) {
    return std::nullopt;
  }
  return value.end;
}

// Whether the sample, whose first line is broken, goes on with whole values one a line. In a
// list they would have commas after them, or be indented.
bool GoesOnByLines(Window& sample, size_t indent) {
  constexpr int kLinesTried = 8;
  const Boundary any_line = {Boundary::Kind::kAnyLine, indent};
  size_t line = 0;
  for (int tried = 0; tried < kLinesTried; ++tried) {
    line = FindLineEnd(sample, line) + 1;
    if (!any_line.StartsRecord(sample, line)) continue;
    if (const auto end = EndOnSameLine(sample, SkipInlineSpace(sample, line))) {
      const int next = sample[SkipBlank(sample, *end)];
      return next != ',' && !IsCloser(next);
    }
  }
  return false;
}

// The cells in a list like [0, 1] or ['S', '.'] that fills its line; otherwise 0.
int64_t CellsOfRowLine(Window& sample, size_t at) {
  const Opening opening = OpeningAt(sample, at);
  if (opening.lists != 1 || !EndOnSameLine(sample, at)) return 0;
  const bool cells =
      opening.core == Core::kNumber ||
      (opening.core == Core::kString && QuotedCharacters(FirstString(sample, at)) == 1);
  return cells ? CountItems(sample, at) : 0;
}

bool HasRowLines(Window& sample) {
  const int64_t cells = CellsOfRowLine(sample, 0);
  if (cells == 0) return false;
  const int64_t below = CellsOfRowLine(sample, SkipInlineSpace(sample, FindLineEnd(sample, 0) + 1));
  return below == cells || (below > 0 && OpeningAt(sample, 0).core == Core::kNumber);
}

// The bytes before `at` on its line, if they are only spaces and opening brackets.
std::optional<size_t> IndentOf(Window& text, size_t at) {
  size_t line = at;
  for (; line > 0 && text[line - 1] != '\n'; --line) {
    if (!IsInlineSpace(text[line - 1]) && text[line - 1] != '[') return std::nullopt;
  }
  return at - line;
}

// Takes the first record as the pattern for the others.
void LearnFromFirstRecord(Window& text, JsonLayout& layout) {
  const std::optional<size_t> indent = IndentOf(text, layout.first);
  Window sample = SampleAt(text, layout.first);
  const size_t value = SkipAssignment(sample, 0);
  Boundary& boundary = layout.boundary;
  boundary.opening = OpeningAt(sample, value);
  if (sample[value] == '{') {
    const size_t key = SkipBlank(sample, value + 1);
    layout.first_key = sample.Slice(key, ScanValue(sample, key, 1).end);
  }
  if (boundary.kind == Boundary::Kind::kAnyLine || !indent) return;
  const Boundary aligned = {Boundary::Kind::kSameOpening, *indent, boundary.opening};
  // Where nothing is indented, a line within a record may look like the start of one.
  const Extent whole = ScanValue(sample, value, kDeepestNesting);
  const bool is_followed = whole.ok() && sample[SkipBlank(sample, whole.end)] != Window::kEnd;
  if (ScanValue(sample, value, kDeepestNesting, aligned).ok() || (*indent > 0 && !is_followed) ||
      !whole.ok()) {
    boundary = aligned;
  }
}

bool StartsLikeJson(Window& text, size_t at) {
  at = SkipAssignment(text, at);
  const Opening opening = OpeningAt(text, at);
  if (opening.core == Core::kObject) {
    const size_t brace = text.text().find('{', at);
    const int next = text[SkipBlank(text, brace + 1)];
    return IsQuote(next) || next == '}';
  }
  if (opening.lists == 0) return false;
  if (opening.lists > 2 || opening.core == Core::kString) return true;
  if (opening.core == Core::kOther) {
    const int next = text[FirstItem(text, at)];
    return text[at] == '[' && (next == ']' || next == '[' || next == Window::kEnd ||
                               text.text().substr(FirstItem(text, at)).starts_with("null"));
  }
  // "[1] Easy" and "(4, 6)" are titles.
  return opening.lists == 2 || (text[at] != '(' && CountItems(text, at) > 1);
}

}  // namespace

std::optional<MazeList> FindMazeList(Window& text, size_t at, const Settings& settings) {
  if (text[at] == '{' && !OpensList(text, at))
    return FindListInObject(text, at, 1, settings.field, settings);
  if (!IsListOfMazes(SampleAt(text, at), settings)) return std::nullopt;
  return ListAt(text, at, 0, settings.field, false);
}

void CheckMembersAfter(Window& text, size_t at, const MazeList& list, const Settings& settings) {
  for (auto member = MemberAt(text, SkipComma(text, at)); member;
       member = MemberAfter(text, *member)) {
    RefuseSharedEnds(text, *member);
    if (!list.named && HoldsMazes(text, *member, list.field, settings)) {
      RefuseSecondList(member->key);
    }
  }
}

JsonLayout FindJsonLayout(Window& text, const Settings& settings) {
  JsonLayout layout;
  layout.first = SkipBlank(text, 0);
  const size_t title = layout.first;
  if (const size_t below = SkipTitle(text, title); below > title) {
    Window sample = SampleAt(text, SkipAssignment(text, below));
    const std::optional<size_t> end = EndOnSameLine(sample, 0);
    layout.titled = !end || !IsOpener(sample[SkipBlank(sample, *end)]) || HasRowLines(sample);
    if (layout.titled) layout.first = below;
  }
  const size_t value = SkipAssignment(text, layout.first);
  const size_t indent = IndentOf(text, layout.first).value_or(0);

  Window sample = SampleAt(text, value);
  if (!settings.shape && HasRowLines(sample)) {
    layout.kind = JsonLayout::Kind::kRowLines;
    return layout;
  }
  const Extent first = ScanValue(sample, 0, kDeepestNesting);
  const bool closes = first.ok() && IsOpener(sample[SkipCall(sample, 0)]);
  const bool on_one_line = sample.LineEndsBefore(first.end) == 0;
  const bool more_lines = sample[SkipBlank(sample, FindLineEnd(sample, first.end))] != Window::kEnd;
  const bool by_lines = closes ? on_one_line && more_lines : GoesOnByLines(sample, indent);
  // A first line that outruns the sample: a long list, or the first of several large mazes.
  const bool long_line = on_one_line && first.end == kSampleBytes;

  std::optional<MazeList> list;
  if (!by_lines) list = FindMazeList(text, value, settings);
  if (list) {
    layout.kind = JsonLayout::Kind::kList;
    layout.first = list->first;
    layout.list = *std::move(list);
  } else if (by_lines || long_line) {
    layout.boundary = {Boundary::Kind::kAnyLine, indent};
  }
  LearnFromFirstRecord(text, layout);
  if (layout.kind == JsonLayout::Kind::kValues) layout.first = title;
  return layout;
}

bool LooksLikeJson(std::string_view head) {
  Window text(head);
  size_t at = 0;
  // A row of walls is no comment.
  while (true) {
    at = SkipInlineSpace(text, at);
    if (StartsComment(text, at) && (text[at] != '#' || text[at + 1] == ' '))
      at = FindLineEnd(text, at);
    if (text[at] != '\n') break;
    ++at;
  }
  if (StartsLikeJson(text, at)) return true;
  // The first of the lines may be the broken one, but a table's heading is not.
  const size_t second = SkipBlank(text, FindLineEnd(text, at));
  const std::optional<size_t> end = EndOnSameLine(text, second);
  if (!StartsLikeJson(text, second)) return false;
  return !end || SkipInlineSpace(text, *end) == FindLineEnd(text, *end);
}

bool MentionsKey(std::string_view head, std::string_view key) {
  Window text(head);
  for (size_t at = head.find(key, 1); at != std::string_view::npos; at = head.find(key, at + 1)) {
    if (MemberAt(text, at - 1) && IsQuote(text[at + key.size()])) return true;
  }
  return false;
}

}  // namespace bitmaze
