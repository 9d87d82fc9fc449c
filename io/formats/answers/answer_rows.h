#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/limits.h"
#include "io/formats/answers/answer_file.h"
#include "io/formats/tables/table_header.h"
#include "io/read/cursor.h"

namespace bitmaze {

// One line or row of a text file of answers. A part that it lacks is empty.
struct AnswerRow {
  // The first three are keys, most preferred first.
  enum Part : uint8_t { kQuery, kIndex, kId, kSource, kPath, kAnswer, kLength, kParts };

  static std::string_view NameOf(Part part);

  bool IsBlank() const;
  Submission CopyTo(Arena& arena) const;

  std::array<std::string, kParts> parts;
  // Short fields under other names, and those names.
  std::vector<std::pair<std::string, std::string>> labels;
  std::string fault;              // The row is damaged; its keys may still be known.
  bool has_empty_string = false;  // As its path or its answer.
  int64_t line = 0;
};

// Cuts text into rows: of a table if it has headings, and otherwise one a line, each plain text or
// a JSON object. A damaged row is still one row.
class AnswerRows {
 public:
  // `bytes` are UTF-8. Throws BadInput or LimitReached.
  AnswerRows(std::string name, std::shared_ptr<Bytes> bytes, const Settings& settings);

  // False at the end. Throws FileError, or UsageError where --answer-field is needed or wrong.
  bool Next(AnswerRow& row);

  const std::string& name() const { return name_; }
  // Whether rows say which maze they answer, and by which part.
  bool keyed() const { return key_.has_value(); }
  AnswerRow::Part key() const { return *key_; }

 private:
  void UnpackJsonList();
  bool FindHeadings();
  bool AreHeadings(const TableHeader& header, Window& text);
  void FindJsonKey();
  std::optional<AnswerRow::Part> PartOf(std::string_view key, FieldName name) const;
  void ReadLine(std::string_view line, AnswerRow& row);
  bool ReadTableRow(AnswerRow& row);
  bool TakeFields(AnswerRow& row);
  FieldPaths paths() const { return {.answer = answer_field_}; }

  std::string name_;
  std::shared_ptr<Bytes> bytes_;
  Limits limits_;
  std::string answer_field_;
  bool has_queries_;  // Without them, a "query" is more likely a model's prompt.
  Cursor cursor_;
  std::optional<TableHeader> header_;
  CsvRow cells_;
  FieldList fields_;
  std::optional<AnswerRow::Part> key_;
  bool has_named_answer_ = false;  // Some row has had the field that --answer-field names.
};

}  // namespace bitmaze
