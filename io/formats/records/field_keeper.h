#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/formats/json/json_parser.h"
#include "io/formats/records/field_names.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Gives a record the fields that --keep names. It takes them from the text as it is written, since
// a FieldList holds only what the rules need. 128 bytes after each value must be readable.
class FieldKeeper {
 public:
  // For the builder's current record: Begin, then its fields, then Finish.
  void Begin(RecordBuilder& builder);
  // A value of JSON, or as Python prints it.
  void AddValue(std::string_view key, std::string_view value);
  void AddMembers(std::string_view object);
  void AddCell(std::string_view key, FieldRole role, std::string_view text);
  void Finish();

 private:
  enum class Form : uint8_t { kValue, kCell, kTextCell };
  struct Member {
    std::string_view key;
    std::string_view text;
    Form form = Form::kValue;
  };

  std::optional<Member> Find(std::string_view path, size_t likely);
  std::optional<Member> FindBelow(const Member& container, std::string_view path);
  KeptValue ValueOf(const Member& member);
  std::string_view Unquoted(std::string_view string);

  RecordBuilder* builder_ = nullptr;
  std::vector<Member> members_;
  JsonParser parser_;
};

}  // namespace bitmaze
