// The members of a parsed record. Only record_parser.cc includes this: simdjson is slow to compile.
#pragma once

#include <simdjson.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "engine/cat.h"
#include "io/formats/json/cell_text.h"
#include "io/formats/json/field_names.h"
#include "io/formats/json/record_parser.h"

namespace bitmaze::json_dom {

using Json = simdjson::dom::element;
using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;

template <class T>
std::optional<T> As(Json value) {
  T result{};
  if (value.get(result) != simdjson::SUCCESS) return std::nullopt;
  return result;
}

inline std::optional<Json> MemberOf(Json parent, std::string_view key) {
  Json member;
  if (parent.at_key(key).get(member) != simdjson::SUCCESS) return std::nullopt;
  return member;
}

// Follows all but the last step of a dotted path, which it leaves in `path`. A key may have dots.
inline std::optional<Json> ParentOf(Json value, std::string_view& path) {
  for (size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
    if (MemberOf(value, path)) break;
    const std::optional<Json> inner = MemberOf(value, path.substr(0, dot));
    if (!inner) return std::nullopt;
    value = *inner;
    path.remove_prefix(dot + 1);
  }
  return value;
}

inline std::optional<int64_t> WholeNumber(Json value) {
  constexpr double kExact = 9007199254740992.0;
  if (const auto integer = As<int64_t>(value)) return integer;
  const std::optional<double> real = As<double>(value);
  if (!real || std::abs(*real) > kExact || std::floor(*real) != *real) return std::nullopt;
  return static_cast<int64_t>(*real);
}

inline std::optional<int64_t> CoordinateOf(const std::optional<Json>& value) {
  if (!value) return std::nullopt;
  const std::optional<std::string_view> text = As<std::string_view>(*value);
  return text ? WholeNumberIn(*text) : WholeNumber(*value);
}

// [row, col], {"row": 0, "col": 0}, or text.
inline std::optional<Cell> CellOf(Json value) {
  if (const auto text = As<std::string_view>(value)) return CellIn(*text);
  std::optional<Json> row = MemberOf(value, "row");
  std::optional<Json> col = MemberOf(value, "col");
  if (const auto pair = As<JsonArray>(value); pair && pair->size() == 2) {
    auto item = pair->begin();
    row = *item;
    col = *++item;
  }
  const std::optional<int64_t> row_number = CoordinateOf(row);
  const std::optional<int64_t> col_number = CoordinateOf(col);
  if (!row_number || !col_number) return std::nullopt;
  return Cell{*row_number, *col_number};
}

// Longer lists are paths or tokens.
inline bool SeemsMeantAsCell(Json value) {
  if (const auto text = As<std::string_view>(value)) return ResemblesCell(*text);
  if (const auto list = As<JsonArray>(value)) return list->size() > 0 && list->size() <= 3;
  return value.is_object() &&
         (MemberOf(value, "x") || MemberOf(value, "row") || MemberOf(value, "r"));
}

// For a message.
inline std::string Brief(Json value) {
  constexpr size_t kShown = 24;
  std::string text = simdjson::minify(value);
  if (text.size() <= kShown) return text;
  size_t size = kShown;
  while ((static_cast<uint8_t>(text[size]) & 0xc0) == 0x80) --size;
  return text.substr(0, size) + "...";
}

class DomFields : public JsonFields {
 public:
  explicit DomFields(Json record) : record_(record) {}

  bool Has(std::string_view path) const override {
    const std::optional<Json> value = Find(path);
    return value && !value->is_null();
  }
  std::optional<std::string_view> Text(std::string_view path) const override {
    const std::optional<Json> value = Find(path);
    return value ? As<std::string_view>(*value) : std::nullopt;
  }
  std::optional<Json> Find(std::string_view path) const {
    const std::optional<Json> parent = ParentOf(record_, path);
    return parent ? MemberOf(*parent, path) : std::nullopt;
  }

 private:
  Json record_;
};

// The members of a record that mean something.
class RecordParts {
 public:
  struct Part {
    std::string_view key;
    Json value;
  };

  const std::optional<Part>& operator[](FieldRole role) const {
    return parts_[static_cast<size_t>(role)];
  }
  const std::string& fault() const { return fault_; }
  // Such as source 3 and target 8, which may number the cells.
  bool has_numbered_ends() const { return numbered_[0] && numbered_[1]; }

  // Takes the members whose roles are still free.
  void Gather(Json parent, std::string_view maze_name, bool takes_maze) {
    const std::optional<JsonObject> object = As<JsonObject>(parent);
    if (!object) return;
    const auto before = parts_;
    for (const auto member : *object) {
      const FieldName name = LookUpField(member.key, maze_name);
      const auto role = static_cast<size_t>(name.role);
      if (name.role == FieldRole::kOther || before[role] || member.value.is_null()) continue;
      if (name.role == FieldRole::kMaze && !takes_maze) continue;
      if (name.only_if_cell && !SeemsMeantAsCell(member.value)) {
        numbered_[name.role == FieldRole::kGoal] |= member.value.is_number();
        continue;
      }
      if ((IsSide(name.role) || name.role == FieldRole::kEndAsXy) && parts_[role]) continue;
      Offer(name.role, {member.key, member.value}, parts_[role]);
    }
  }

  std::optional<Shape> StatedShape() const {
    const std::optional<int64_t> rows = Number(FieldRole::kRows);
    const std::optional<int64_t> cols = Number(FieldRole::kCols);
    return rows && cols ? std::optional(Shape{*rows, *cols}) : std::nullopt;
  }

  // A start or a goal, given as a pair or as two numbers.
  std::optional<Cell> End(FieldRole pair_role, FieldRole row_role, FieldRole col_role,
                          RecordBuilder& builder) const {
    const Settings& settings = builder.settings();
    const std::optional<Cell>& given = pair_role == FieldRole::kStart ? settings.from : settings.to;
    if (given && ((*this)[pair_role] || (*this)[row_role] || (*this)[col_role])) return given;
    if ((*this)[row_role] || (*this)[col_role]) {
      const std::optional<int64_t> row_number = Number(row_role);
      const std::optional<int64_t> col_number = Number(col_role);
      if (row_number && col_number) return Cell{*row_number, *col_number};
      const std::string_view what = pair_role == FieldRole::kStart ? "start" : "goal";
      builder.Fail(Cat(what, "_row and ", what, "_col must both be whole numbers"));
    } else if (const auto& pair = (*this)[pair_role]) {
      if (const std::optional<Cell> cell = CellOf(pair->value)) return cell;
      builder.Fail(Cat("\"", pair->key, "\" is ", Brief(pair->value), ", not [row, col]"));
    }
    return std::nullopt;
  }

 private:
  std::optional<int64_t> Number(FieldRole role) const {
    return (*this)[role] ? CoordinateOf((*this)[role]->value) : std::nullopt;
  }

  void Offer(FieldRole role, const Part& part, std::optional<Part>& held) {
    if (!held) {
      held = part;
    } else if (role == FieldRole::kMaze && held->value.is_array() != part.value.is_array()) {
      if (part.value.is_array()) held = part;  // The other is its name or its number.
    } else if (simdjson::minify(held->value) != simdjson::minify(part.value)) {
      fault_ = Cat("the record has both \"", held->key, "\" and \"", part.key, "\"",
                   role == FieldRole::kMaze ? "; choose the maze with --field" : "");
    }
  }

  std::array<std::optional<Part>, kFieldRoles> parts_;
  std::array<bool, 2> numbered_ = {};
  std::string fault_;
};

}  // namespace bitmaze::json_dom
