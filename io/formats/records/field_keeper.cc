#include "io/formats/records/field_keeper.h"

#include <algorithm>
#include <charconv>
#include <memory>
#include <span>
#include <string>
#include <system_error>

#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/read/cursor.h"

namespace bitmaze {
namespace {

using KeptKind = KeptValue::Kind;

// The kind of a number in JSON's spelling, or of a truth value; kText for anything else. In a
// table's cell an exponent needs its sign, since 12e4 is more likely a hash or a name.
KeptKind KindOfLiteral(std::string_view text, bool is_cell) {
  if (text == "true" || text == "false" || text == "True" || text == "False") {
    return KeptKind::kBoolean;
  }
  std::string_view rest = text;
  const auto take = [&](std::string_view signs) {
    const bool is_there = !rest.empty() && signs.find(rest[0]) != signs.npos;
    if (is_there) rest.remove_prefix(1);
    return is_there;
  };
  const auto take_digits = [&] {
    const size_t count = std::ranges::find_if_not(rest, IsDigit) - rest.begin();
    rest.remove_prefix(count);
    return count > 0;
  };
  take("-");
  if (!take("0") && !take_digits()) return KeptKind::kText;
  if (rest.empty()) {
    int64_t number = 0;
    const std::errc error = std::from_chars(text.data(), text.data() + text.size(), number).ec;
    if (error == std::errc() && number != INT64_MIN) return KeptKind::kInteger;
    return is_cell ? KeptKind::kText : KeptKind::kJson;
  }
  if (take(".") && !take_digits()) return KeptKind::kText;
  if (take("eE") && ((!take("+-") && is_cell) || !take_digits())) return KeptKind::kText;
  return rest.empty() ? KeptKind::kReal : KeptKind::kText;
}

}  // namespace

void FieldKeeper::Begin(RecordBuilder& builder) {
  builder_ = &builder;
  members_.clear();
}

void FieldKeeper::AddValue(std::string_view key, std::string_view value) {
  if (!key.empty()) members_.push_back({key, value});
}

void FieldKeeper::AddMembers(std::string_view object) {
  Window text(object);
  for (Items items(text, 0); items.Next() && !items.key().empty() && items.IsWhole();) {
    AddValue(Unquoted(items.key()), items.value());
  }
}

// A flattened grid or an id may look like a number.
void FieldKeeper::AddCell(std::string_view key, FieldRole role, std::string_view text) {
  const bool is_text = role == FieldRole::kMaze || role == FieldRole::kId;
  if (!key.empty()) members_.push_back({key, text, is_text ? Form::kTextCell : Form::kCell});
}

void FieldKeeper::Finish() {
  const Keeping& keep = builder_->settings().keep;
  Arena& arena = builder_->arena();
  const size_t count = keep.all ? members_.size() : keep.names.size();
  KeptValue* const values = arena.Allocate<KeptValue>(count);
  for (size_t i = 0; i < count; ++i) {
    const std::optional<Member> member = keep.all ? members_[i] : Find(keep.names[i], i);
    KeptValue value;
    if (member) value = keep.names_suffice ? KeptValue{KeptKind::kNull} : ValueOf(*member);
    value.name = keep.all ? arena.Copy(member->key) : std::string_view(keep.names[i]);
    std::construct_at(values + i, value);
  }
  builder_->SetKept({values, count});
}

// By its whole key, else by the steps of its path, else under `meta` or `metadata`.
std::optional<FieldKeeper::Member> FieldKeeper::Find(std::string_view path, size_t likely) {
  if (likely < members_.size() && members_[likely].key == path) return members_[likely];
  const auto whole = std::ranges::find(members_, path, &Member::key);
  if (whole != members_.end()) return *whole;
  for (const Member& member : members_) {
    if (const auto found = FindBelow(member, PathBelow(path, member.key))) return found;
  }
  for (const Member& member : members_) {
    for (const std::string_view meta : {"meta", "metadata"}) {
      if (PathBelow(member.key, meta) == path) return member;
      if (member.key != meta) continue;
      if (const auto found = FindBelow(member, path)) return found;
    }
  }
  return std::nullopt;
}

// A string may hold an object too.
std::optional<FieldKeeper::Member> FieldKeeper::FindBelow(const Member& container,
                                                          std::string_view path) {
  if (path.empty()) return std::nullopt;
  const bool is_quoted = container.form == Form::kValue && IsQuote(container.text.back());
  Window text(is_quoted ? Unquoted(container.text) : container.text);
  for (Items items(text, 0); items.Next() && items.IsWhole();) {
    const std::string number = items.key().empty() ? Cat(items.number()) : "";
    const std::string_view key = number.empty() ? Unquoted(items.key()) : number;
    const Member item = {.text = items.value()};
    if (key == path) return item;
    if (const auto found = FindBelow(item, PathBelow(path, key))) return found;
  }
  return std::nullopt;
}

KeptValue FieldKeeper::ValueOf(const Member& member) {
  Arena& arena = builder_->arena();
  const std::string_view text = member.text;
  if (text.empty()) return {KeptKind::kNull};
  if (member.form == Form::kTextCell) return {KeptKind::kText, arena.Copy(text)};
  const KeptKind kind = KindOfLiteral(text, member.form == Form::kCell);
  if (kind != KeptKind::kText || member.form == Form::kCell) return {kind, arena.Copy(text)};
  if (IsQuote(text.back())) return {KeptKind::kText, arena.Copy(Unquoted(text))};
  // JSON has no word for infinity, but its parsers read this as one.
  if (text == "Infinity" || text == "inf") return {KeptKind::kReal, "1e999"};
  if (text == "-Infinity" || text == "-inf") return {KeptKind::kReal, "-1e999"};

  const std::string json = parser_.AsJson(text);
  if (json.empty()) return {KeptKind::kText, arena.Copy(text)};
  if (json == "null") return {KeptKind::kNull};
  const KeptKind inner = KindOfLiteral(json, false);  // Of np.int64(3).
  return {inner == KeptKind::kText ? KeptKind::kJson : inner, arena.Copy(std::string_view(json))};
}

// The result is padded, and lasts as long as `string` does.
std::string_view FieldKeeper::Unquoted(std::string_view string) {
  const size_t first = string.find(string.back()) + 1;  // Python may put b or u in front.
  const std::string_view content = string.substr(first, string.size() - first - 1);
  if (content.find('\\') == content.npos) return content;
  // One with half a surrogate pair cannot be decoded, and keeps its escapes.
  const std::string_view decoded = parser_.Unescape(string).value_or(content);
  char* const copy = builder_->arena().Allocate<char>(decoded.size() + Cursor::kPadding);
  return {copy, decoded.copy(copy, decoded.size())};
}

}  // namespace bitmaze
