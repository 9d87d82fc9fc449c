#include "io/formats/json/layout.h"

#include <algorithm>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/statement.h"
#include "io/formats/records/cell_text.h"
#include "io/formats/records/token_mazes.h"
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

std::string_view BareKey(const Items& members) {
  return members.key().substr(1, members.key().size() - 2);
}

// Of the string at `at`, with each escape as one; 0 for anything else.
int64_t CharactersAt(Window& text, size_t at) {
  at = SkipCall(text, at);
  if (!IsQuote(text[at])) return 0;
  const std::string_view quoted = text.Slice(at, ScanValue(text, at).end);
  int64_t count = static_cast<int64_t>(CountCharacters(quoted)) - 2;
  for (size_t i = quoted.find('\\'); i < quoted.size() - 1; i = quoted.find('\\', i + 2)) {
    count -= quoted[i + 1] == 'u' ? 5 : quoted[i + 1] == 'x' ? 3 : 1;
  }
  return count;
}

int64_t CountItems(Window& text, size_t list) {
  Items items(text, list);
  while (items.Next()) {
  }
  return items.number() + 1;
}

bool IsFlattened(int64_t cells, const Settings& settings) {
  return settings.shape && settings.shape->rows > 1 && cells % settings.shape->rows == 0 &&
         cells / settings.shape->rows == settings.shape->cols;
}

// Judged by its brackets alone: its items are objects, or each holds more than one row.
bool IsListOfMazes(Window sample, const Settings& settings) {
  const Opening opening = OpeningAt(sample, 0);
  if (opening.lists == 0) return false;
  if (opening.core == Core::kObject || opening.lists > 2) return true;
  if (opening.core == Core::kString) {
    Items items(sample, 0);
    const auto next_opens = [&] {
      return items.Next() && items.IsWhole() && OpensTokenMaze(items.value());
    };
    if (next_opens()) return next_opens();
  }
  const size_t first = FirstItem(sample, 0);
  if (opening.lists == 1) {
    const std::string_view item = sample.Slice(first, ScanValue(sample, first).end);
    const size_t line_end = item.find("\\n", 2);
    return (line_end != item.npos && line_end + 3 < item.size()) ||
           IsFlattened(CharactersAt(sample, first), settings);
  }
  if (IsFlattened(CountItems(sample, first), settings)) return true;
  // Strings of one character are cells, so a maze's rows are all longer.
  for (Items items(sample, 0); opening.core != Core::kNumber && items.Next();) {
    Items rows(sample, items.start());
    bool are_rows = rows.Next();
    for (bool more = are_rows; more && are_rows; more = rows.Next()) {
      are_rows = CharactersAt(sample, rows.start()) > 1;
    }
    if (are_rows) return true;
  }
  return false;
}

// Whether a member with no known name is a list of mazes, or of objects that hold one.
bool HoldsMazes(Window sample, std::string_view field, const Settings& settings) {
  if (OpeningAt(sample, 0) != Opening{1, Core::kObject}) {
    return field.empty() && IsListOfMazes(sample, settings);
  }
  const FieldPaths paths = {field.substr(0, field.find('.'))};
  for (Items members(sample, FirstItem(sample, 0)); members.Next();) {
    const FieldRole role = paths.LookUp(BareKey(members)).role;
    if (role == FieldRole::kMaze) return true;
    if (field.empty() && (role == FieldRole::kMeta || BareKey(members) == "world")) return true;
  }
  return false;
}

// In [maze, start, goal] or [maze, k], the second item is no maze but speaks of the first.
std::string SecondItemAsField(Window sample) {
  Items items(sample, 0);
  if (!items.Next() || !items.Next() || !items.IsWhole()) return "";
  if (CoordinateIn(items.value())) return Cat("{\"k\":", items.value(), "}");
  const bool is_pair = OpeningAt(sample, items.start()) == Opening{1, Core::kNumber} &&
                       !PairsIn(items.value(), 1).empty();
  return is_pair ? Cat("{\"\":", items.value(), "}") : "";
}

// What the members of an object say about a list of mazes in it.
class ListFinder {
 public:
  ListFinder(Window& text, std::string_view field, const Settings& settings)
      : text_(text), field_(field), settings_(settings) {}

  // Stops after a long list, so that it is not held in memory.
  std::optional<MazeList> Find(Items members, int64_t objects) {
    std::optional<MazeList> list;
    while (members.Next()) {
      const size_t at = members.start();
      const Opening opening = OpeningAt(text_, at);
      const std::string key(BareKey(members));
      const std::string_view below = PathBelow(field_, key);
      const bool is_maze = FieldPaths{field_}.LookUp(key).role == FieldRole::kMaze;
      if (is_maze && field_.empty() && (opening.lists > 0 || opening.core == Core::kString))
        return {};
      if (!field_.empty() && (is_maze || !below.empty())) {
        if (opening == Opening{0, Core::kObject} && objects < kDeepestNesting) {
          return ListFinder(text_, below, settings_).Find(Items(text_, at), objects + 1);
        }
        const bool picks_item = !below.empty() && IsDigit(below[0]);
        if (picks_item || !IsListOfMazes(SampleAt(text_, at), settings_)) return {};
        list = {at, objects, true, std::string(below)};
      } else if (!IsCandidate(key, at)) {
        Share(key, members);
        continue;
      } else if (!list || key == "mazes") {
        list = {at, objects, key == "mazes", std::string(field_)};
      } else if (!list->named) {
        rival_ = key;
      }
      Window sample = SampleAt(text_, at);
      const bool may_pass = !field_.empty() && !list->named && opening.core != Core::kObject;
      if (!may_pass && !ScanValue(sample, 0).ok()) break;
    }
    if (!list) return {};
    RefuseDoubts(list->named);
    if (!shared_.empty()) list->shared = Cat("{", shared_, "}");
    return list;
  }

  void CheckAfter(Items members, const MazeList& list) {
    while (members.Next()) {
      const std::string key(BareKey(members));
      const bool is_maze = field_.empty() && LookUpField(key).role == FieldRole::kMaze &&
                           OpeningAt(text_, members.start()).lists > 0;
      if (is_maze || key == "mazes" || IsCandidate(key, members.start())) rival_ = key;
      if (LookUpField(key).role == FieldRole::kBreak && !settings_.breaks &&
          list.shared.find(members.key()) == std::string::npos) {
        throw BadInput(Cat("\"", key, "\" follows the list of mazes; give --break"));
      }
      Share(key, members);
    }
    RefuseDoubts(list.named);
  }

 private:
  bool IsCandidate(const std::string& key, size_t at) {
    const FieldRole role = LookUpField(key).role;
    return (role == FieldRole::kOther || role == FieldRole::kRows) &&
           OpeningAt(text_, at).lists > 0 && HoldsMazes(SampleAt(text_, at), field_, settings_);
  }

  // Ends are not shared, since a list of them may hold one for each maze. Nor is `size`, which may
  // count the mazes.
  void Share(const std::string& key, Items& members, bool in_meta = false) {
    const FieldName name = LookUpField(key);
    const Opening opening = OpeningAt(text_, members.start());
    if (name.role == FieldRole::kMeta && opening == Opening{0, Core::kObject} && !in_meta) {
      for (Items inner(text_, members.start()); inner.Next();) {
        Share(std::string(BareKey(inner)), inner, true);
      }
      return;
    }
    const bool is_given = name.role == FieldRole::kStart
                              ? settings_.from.has_value()
                              : name.role == FieldRole::kGoal && settings_.to;
    const bool is_sure = name.fit == FieldName::Fit::kSure;
    if (GivesAnEnd(name.role) && !is_given &&
        (opening.core == Core::kNumber ? opening.lists > 0 || is_sure
                                       : opening.core == Core::kObject && is_sure)) {
      end_ = key;
    }
    const bool is_count = name.role == FieldRole::kSize && opening.lists == 0;
    if (opening.core == Core::kOther || is_count || name.role > FieldRole::kBreak) return;
    if (!members.IsWhole() || members.value().size() > kLongestPair) return;
    if (name.role >= FieldRole::kRows || key.size() == 1 || !PairsIn(members.value(), 2).empty()) {
      shared_ += Cat(members.key(), ":", members.value(), ",");
    }
  }

  void RefuseDoubts(bool is_named) const {
    if (!rival_.empty() && !is_named) {
      throw BadInput(Cat("\"", rival_, "\" is a second list of mazes; choose one with --field"));
    }
    if (end_.empty()) return;
    throw BadInput(Cat("\"", end_, "\" stands beside a list of mazes; put it in each record, or ",
                       "give --from and --to"));
  }

  Window& text_;
  std::string_view field_;
  const Settings& settings_;
  std::string rival_, end_, shared_;
};

// The end of a value that starts at `at` and closes on the same line.
std::optional<size_t> EndOnSameLine(Window& text, size_t at) {
  Window line(text.Slice(at, FindLineEnd(text, at)));
  const Extent value = ScanValue(line, 0);
  return IsOpener(line[SkipCall(line, 0)]) && value.ok() ? std::optional(at + value.end)
                                                         : std::nullopt;
}

// Whether a line below the first holds a whole value. In a list it would be indented, or have a
// comma or a bracket after it.
bool GoesOnByLines(Window& sample, size_t indent) {
  constexpr int kLinesTried = 8;
  size_t line = FindLineEnd(sample, 0) + 1;
  for (int tried = 0; tried < kLinesTried && sample[line] != Window::kEnd; ++tried) {
    const size_t at = SkipInlineSpace(sample, line);
    if (const auto end = at - line <= indent ? EndOnSameLine(sample, at) : std::nullopt) {
      const int next = sample[SkipBlank(sample, *end)];
      return next != ',' && !IsCloser(next);
    }
    line = FindLineEnd(sample, line) + 1;
  }
  return false;
}

// The cells in a list like [0, 1] or ['S', '.'] that fills its line; otherwise 0.
int64_t CellsOfRowLine(Window& sample, size_t at) {
  const Opening opening = OpeningAt(sample, at);
  if (opening.lists != 1 || !EndOnSameLine(sample, at)) return 0;
  const bool cells =
      opening.core == Core::kNumber || CharactersAt(sample, FirstItem(sample, at)) == 1;
  return cells ? CountItems(sample, at) : 0;
}

bool HasRowLines(Window& sample) {
  const int64_t cells = CellsOfRowLine(sample, 0);
  if (cells == 0) return false;
  const int64_t below = CellsOfRowLine(sample, SkipInlineSpace(sample, FindLineEnd(sample, 0) + 1));
  return below == cells || (below > 0 && OpeningAt(sample, 0).core == Core::kNumber);
}

// Passes the fields above a pasted list, and the list's own name.
size_t FirstValue(Window& text, size_t at) {
  for (auto field = FieldAt(text, at); field && field->value > at; field = FieldAt(text, at)) {
    at = SkipToStatement(text, field->end);
  }
  return SkipAssignment(text, at);
}

bool StartsLikeJson(Window& text, size_t at) {
  at = FirstValue(text, at);
  const Opening opening = OpeningAt(text, at);
  if (opening.core == Core::kObject) {
    const int next = text[SkipBlank(text, text.text().find('{', at) + 1)];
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
  if (text[at] == '{' && !OpensList(text, at)) {
    return ListFinder(text, settings.field, settings).Find(Items(text, at), 1);
  }
  if (!IsListOfMazes(SampleAt(text, at), settings)) return std::nullopt;
  return MazeList{
      .start = at, .field = settings.field, .shared = SecondItemAsField(SampleAt(text, at))};
}

void CheckMembersAfter(Window& text, size_t at, const MazeList& list, const Settings& settings) {
  ListFinder(text, list.field, settings).CheckAfter(Items::AfterMember(text, at), list);
}

JsonLayout FindJsonLayout(Window& text, const Settings& settings) {
  JsonLayout layout = {.first = SkipBlank(text, 0)};
  size_t indent = 0;
  while (indent < layout.first && IsInlineSpace(text[layout.first - indent - 1])) ++indent;
  size_t value = FirstValue(text, layout.first);
  layout.has_cells_apart =
      OpeningAt(text, value).core != Core::kObject && HasCellsApart(SampleAt(text, 0));

  Window sample = SampleAt(text, value);
  if (!settings.shape && value == SkipAssignment(text, layout.first) && HasRowLines(sample)) {
    layout.kind = JsonLayout::Kind::kRowLines;
    return layout;
  }
  const Extent first = ScanValue(sample, 0);
  const bool is_one_line = sample.LineEndsBefore(first.end) == 0;
  const bool has_more = sample[SkipBlank(sample, FindLineEnd(sample, first.end))] != Window::kEnd;
  const bool by_lines = first.ok() ? is_one_line && has_more : GoesOnByLines(sample, indent);
  if (auto list = by_lines ? std::nullopt : FindMazeList(text, value, settings);
      list && value == SkipAssignment(text, layout.first)) {
    layout.kind = JsonLayout::Kind::kList;
    layout.list_is_in_call = SkipCall(text, list->start) > list->start;
    layout.first = value = FirstItem(text, list->start);
    layout.list = *std::move(list);
  } else if (by_lines || is_one_line) {
    layout.line_indent = indent;
  }
  layout.opening = OpeningAt(text, value);
  if (Items members(text, value); members.Next()) layout.first_key = members.key();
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
  if (!StartsLikeJson(text, second)) return false;
  const std::optional<size_t> end = EndOnSameLine(text, second);
  return !end || SkipInlineSpace(text, *end) == FindLineEnd(text, *end);
}

bool MentionsKey(std::string_view head, std::string_view key) {
  Window text(head);
  for (size_t at = head.find(key, 1); at != std::string_view::npos; at = head.find(key, at + 1)) {
    const size_t end = at + key.size();
    if (IsQuote(text[at - 1]) && IsQuote(text[end]) && text[SkipBlank(text, end + 1)] == ':')
      return true;
  }
  return false;
}

}  // namespace bitmaze
