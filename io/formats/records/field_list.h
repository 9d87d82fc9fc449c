#pragma once

#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/json/json_parser.h"
#include "io/formats/records/field_names.h"

namespace bitmaze {

// A member of an object, a cell of a table's row, or an assignment beside a pasted list.
struct Field {
  std::string_view key;
  // A string's content, nothing for null, or any other value as it is written. Long prose with no
  // role keeps its escapes. 128 bytes after it are readable.
  std::string_view text;
  FieldName name;
  bool is_string = true;
  uint8_t distance = 0;  // In objects, from the one that holds the maze.
};
using Fields = std::span<const Field>;

// The fields of one record, with those of its `metadata` and of the objects on the way to what
// `paths` name. It keeps its memory from record to record, and views the text that it is given.
class FieldList {
 public:
  void Start(FieldPaths paths) {
    paths_ = paths;
    fields_.clear();
    decoded_.clear();
  }

  // A cell of a table. `name` is what `paths` make of the key.
  void AddText(std::string_view key, FieldName name, std::string_view text, bool is_string = true) {
    if (!paths_.maze.empty() || !paths_.answer.empty() || HoldsFields(name)) {
      return Add({key, text, name, is_string}, paths_);
    }
    // push_back would store the parts on the stack and load them as one, which stalls.
    Field& field = fields_.emplace_back();
    field.key = key;
    field.text = text;
    field.name = name;
    field.is_string = is_string;
  }
  // A value of JSON, or as Python prints it.
  void AddValue(std::string_view key, FieldName name, std::string_view value) {
    Add(FieldOf(key, name, value), paths_);
  }
  // The members of an object. Of a broken one, those before the fault.
  void AddMembers(std::string_view object) { AddItems(object, paths_, false); }
  // The same, for an object that has no padding after it.
  void AddShared(const std::string& object) { AddMembers(Keep(object)); }

  std::span<Field> fields() { return fields_; }
  // By its key, or as metadata.KEY; null if there is none, or if it is empty.
  Field* Find(std::string_view path);
  const FieldPaths& paths() const { return paths_; }
  JsonParser& parser() { return parser_; }

 private:
  // Whether an object under this name has more of the record's fields.
  static bool HoldsFields(FieldName name) {
    return (name.role == FieldRole::kMeta && !name.in_meta) || name.role == FieldRole::kShape ||
           name.role == FieldRole::kSize;
  }
  Field FieldOf(std::string_view key, FieldName name, std::string_view value);
  void Add(Field field, const FieldPaths& paths);
  void AddItems(std::string_view container, const FieldPaths& paths, bool in_meta);
  void AddAnswerBelow(std::string_view container, std::string_view path);
  std::string_view Unquoted(std::string_view string);
  std::string_view Keep(std::string text);

  FieldPaths paths_;
  std::vector<Field> fields_;
  std::forward_list<std::string> decoded_;
  JsonParser parser_;
};

// Of the fields with a role, the one whose name fits best and that is nearest to the maze. Empty
// ones come last.
const Field* BestField(Fields fields, FieldRole role);

// Whether one of the fields holds what a model wrote.
bool HasReply(Fields fields);

}  // namespace bitmaze
