#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/limits.h"
#include "io/formats/answers/answer_file.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/cursor.h"

namespace bitmaze {

// One line or row of a text file of answers. A field that it lacks is empty.
struct AnswerRow {
  // The first three are keys, most preferred first.
  enum Field : uint8_t { kQuery, kIndex, kId, kSource, kPath, kAnswer, kLength, kFields };

  // From a heading or a key, in any case.
  static std::optional<Field> FieldNamed(std::string_view name);
  static std::string_view NameOf(Field field);

  void Clear();
  bool IsBlank() const;
  Submission CopyTo(Arena& arena) const;

  std::array<std::string, kFields> fields;
  std::string fault;  // The row is damaged; its keys may still be known.
  int64_t line = 0;
};

class JsonAnswerReader;

// Cuts text into rows: of a table if it has headings, and otherwise one a line, each plain text or
// a JSON object. A damaged row is still one row.
class AnswerRows {
 public:
  // `bytes` are UTF-8. Throws BadInput or LimitReached.
  AnswerRows(std::string name, std::shared_ptr<Bytes> bytes, const Settings& settings);
  ~AnswerRows();

  // False at the end. Throws FileError.
  bool Next(AnswerRow& row);

  const std::string& name() const { return name_; }
  // Whether rows say which maze they answer, and by which field.
  bool keyed() const { return key_.has_value(); }
  AnswerRow::Field key() const { return *key_; }

 private:
  using Columns = std::vector<std::optional<AnswerRow::Field>>;

  struct LinePlace {
    bool is_first = true;
    bool below_answer = false;
    std::string_view next;
  };

  void UnpackJsonList();
  bool FindHeadings();
  bool TryHeadings(std::string_view line, char separator, const LinePlace& place);
  bool IsRowOfTable(std::string_view line, CsvDialect dialect, size_t columns);
  void FindJsonKey();
  void ReadLine(std::string_view line, AnswerRow& row);
  void ReadTableRow(AnswerRow& row);
  void SalvageKeys(std::string_view line, AnswerRow& row) const;

  std::string name_;
  std::shared_ptr<Bytes> bytes_;
  Limits limits_;
  AnswerRow::Field first_key_;  // Without --queries, a "query" is more likely a model's prompt.
  Cursor cursor_;
  std::unique_ptr<JsonAnswerReader> json_;
  Columns columns_;  // Empty unless the text is a table.
  CsvDialect dialect_;
  CsvRow cells_;
  std::optional<AnswerRow::Field> key_;
};

}  // namespace bitmaze
