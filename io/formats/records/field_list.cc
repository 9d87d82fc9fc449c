#include "io/formats/records/field_list.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"
#include "io/read/cursor.h"
#include "io/read/numbers.h"

namespace bitmaze {
namespace {

constexpr std::string_view kNoPath = ".";  // Names nothing, and still displaces the usual names.

}  // namespace

std::string_view FieldList::Keep(std::string text) {
  const size_t size = text.size();
  text.append(Cursor::kPadding, ' ');
  return {decoded_.emplace_front(std::move(text)).data(), size};
}

std::string_view FieldList::Unquoted(std::string_view string) {
  const size_t first = IsQuote(string[0]) ? 1 : 2;  // Python may put b or u in front.
  const std::string_view content = string.substr(first, string.size() - first - 1);
  if (content.find('\\') == content.npos) return content;
  // One with half a surrogate pair cannot be decoded, and keeps its escapes.
  const std::optional<std::string_view> decoded = parser_.Unescape(string);
  return decoded ? Keep(std::string(*decoded)) : content;
}

Field FieldList::FieldOf(std::string_view key, FieldName name, std::string_view value) {
  if (IsQuote(value.back())) {
    // A prompt is long, and its escapes do not matter.
    const bool is_prose = name.role == FieldRole::kOther && value.size() > kLongestPair &&
                          IsQuote(value[0]) && !IsOpener(value[1]);
    return {key, is_prose ? value.substr(1, value.size() - 2) : Unquoted(value), name};
  }
  if ((value[0] == 'n' || value[0] == 'N') && IsMissing(value)) value = {};
  if (name.role == FieldRole::kId && value.find('.') != value.npos) {
    if (const auto number = WholeNumberIn(value)) value = Keep(Cat(*number));
  }
  // An answer's list of strings is its moves, or the rows of a painted grid.
  Window text(value);
  if ((name.role == FieldRole::kAnswer || name.role == FieldRole::kPath) && IsOpener(text[0]) &&
      OpeningAt(text, 0) == Opening{1, Opening::Core::kString}) {
    std::string lines;
    for (Items items(text, 0); items.Next() && items.IsWhole();) {
      lines.append(IsQuote(items.value().back()) ? Unquoted(items.value()) : "?").push_back('\n');
    }
    // Moves stay on one line, since --extract may take only the last.
    std::string moves =
        absl::StrReplaceAll(absl::StripTrailingAsciiWhitespace(lines), {{"\n", ", "}});
    return {key, Keep(std::move(IsAnswer(moves) ? moves : lines)), name};
  }
  // A chat's answer is in its last message, and a message's in its content.
  if (name.role == FieldRole::kAnswer && OpeningAt(text, 0).core == Opening::Core::kObject) {
    std::string_view inner;
    for (Items items(text, 0); items.Next() && items.IsWhole();) {
      const std::string_view inner_key = items.key().empty() ? "" : Unquoted(items.key());
      if (items.key().empty() || inner_key == "content" || inner_key == "text")
        inner = items.value();
    }
    if (!inner.empty()) return FieldOf(key, name, inner);
  }
  return {key, value, name, false};
}

void FieldList::Add(Field field, const FieldPaths& paths) {
  const std::string_view inner_answer = paths.answer.empty() ? "" : kNoPath;
  if (!paths.maze.empty() || !paths.answer.empty()) {
    field.distance = static_cast<uint8_t>(std::ranges::count(paths.maze, '.'));
    if (const auto below = PathBelow(paths.answer, field.key); !below.empty()) {
      AddAnswerBelow(field.text, below);
    }
    if (const auto below = PathBelow(paths.maze, field.key); !below.empty()) {
      return AddItems(field.text, {below, inner_answer}, field.name.role == FieldRole::kMeta);
    }
  }
  if (HoldsFields(field.name) && field.text.starts_with('{')) {
    return AddItems(field.text, {kNoPath, inner_answer}, true);
  }
  fields_.push_back(field);
}

void FieldList::AddItems(std::string_view container, const FieldPaths& paths, bool in_meta) {
  Window text(container);
  for (Items items(text, 0); items.Next() && items.IsWhole();) {
    const std::string_view key =
        items.key().empty() ? Keep(Cat(items.number())) : Unquoted(items.key());
    FieldName name = paths.LookUp(key);
    name.in_meta |= in_meta;
    Add(FieldOf(key, name, items.value()), paths);
  }
}

void FieldList::AddAnswerBelow(std::string_view container, std::string_view path) {
  Window text(container);
  for (Items items(text, 0); items.Next() && items.IsWhole();) {
    const std::string key(items.key().empty() ? Cat(items.number()) : Unquoted(items.key()));
    if (key == path) {
      fields_.push_back(FieldOf(paths_.answer, {FieldRole::kAnswer}, items.value()));
    } else if (const auto below = PathBelow(path, key); !below.empty()) {
      AddAnswerBelow(FieldOf({}, {}, items.value()).text, below);
    }
  }
}

Field* FieldList::Find(std::string_view path) {
  const auto found = std::ranges::find_if(fields_, [&](const Field& field) {
    const bool is_nested = field.name.in_meta && field.key.find('.') == path.npos;
    return !field.text.empty() && field.key == (is_nested ? PathBelow(path, "metadata") : path);
  });
  return found == fields_.end() ? nullptr : &*found;
}

const Field* BestField(Fields fields, FieldRole role) {
  const auto rank = [](const Field& field) {
    return std::tuple(field.text.empty(), field.name.fit, field.distance, field.name.in_meta);
  };
  const Field* best = nullptr;
  for (const Field& field : fields) {
    if (field.name.role == role && (best == nullptr || rank(field) < rank(*best))) best = &field;
  }
  return best;
}

bool HasReply(Fields fields) {
  return std::ranges::any_of(
      fields, [](const Field& field) { return field.name.role == FieldRole::kReply; });
}

}  // namespace bitmaze
