#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"
#include "io/read/settings.h"

namespace bitmaze {

// The members of one record, by dotted path.
class JsonFields {
 public:
  virtual ~JsonFields() = default;

  virtual bool Has(std::string_view path) const = 0;
  virtual std::optional<std::string_view> Text(std::string_view path) const = 0;
};

// Where one of a dataset's records keeps its parts.
struct DatasetRecord {
  std::string_view maze;  // A dotted path.
  std::string_view answer = "answer";
  std::string_view refusal;  // Why it cannot be solved, if it cannot.
};

// Knows a dataset's records. For one of them it fills in the conventions that `settings` leaves
// open; any other object is read as an ordinary record.
using JsonDialect = std::optional<DatasetRecord> (*)(const JsonFields& record, Settings& settings);

// Reads any one maze or record, in JSON or as Python prints it. One thread uses it at a time.
class RecordParser {
 public:
  // The arguments must outlive it. `dialect` may be null.
  RecordParser(const Settings& settings, const Alphabet& alphabet, JsonDialect dialect = nullptr);
  ~RecordParser();

  // Begins the builder's record and fills it in or fails it; the caller finishes it. `text` is the
  // value and no more, and 128 bytes after it must be readable. `field` is the path to the maze in
  // an object.
  void Read(std::string_view text, int64_t line, std::string_view field, RecordBuilder& builder);
  // The same for a list in a table's cell, which may be a flattened grid without --shape.
  void ReadCell(std::string_view text, int64_t line, std::optional<Shape> stated,
                RecordBuilder& builder);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace bitmaze
