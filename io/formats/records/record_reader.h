#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "io/formats/json/quick_record.h"
#include "io/formats/records/field_keeper.h"
#include "io/formats/records/field_list.h"
#include "io/read/alphabet.h"
#include "io/read/record_builder.h"
#include "io/read/settings.h"

namespace bitmaze {

// Where one of a dataset's records keeps its parts, as keys or as metadata.KEY.
struct DatasetRecord {
  std::string_view maze = {};  // Empty: the field that has the role.
  std::string_view answer = "answer";
  std::string_view refusal = {};  // Why it cannot be solved, if it cannot.
  CellHabit cell_habit = CellHabit::kUsual;
  // Null: the maze is read as any record's is.
  void (*read)(const Field& maze, Fields fields, RecordBuilder& builder) = nullptr;
  // Reads the sizes and the ends. Null: the other fields mean what the dataset says.
  void (*state)(Fields fields, RecordBuilder& builder) = nullptr;
};

// Knows a dataset's records. For one of them it fills in the conventions that `settings` leaves
// open; any other is read as an ordinary record.
using Dialect = std::optional<DatasetRecord> (*)(FieldList& record, Settings& settings);

// What --field and --answer-field name in the records of mazes.
FieldPaths PathsOf(const Settings& settings);

// Turns named fields into a maze's record, whichever format they come from. One thread uses it.
class RecordReader : public Attachment {
 public:
  // The arguments must outlive it. `dialect` may be null.
  RecordReader(const Settings& settings, const Alphabet& alphabet, Dialect dialect)
      : settings_(settings), alphabet_(alphabet), dialect_(dialect) {}

  // The caller starts it for each record, and adds the fields.
  FieldList& fields() { return fields_; }
  FieldKeeper& keeper() { return keeper_; }

  // Each begins the builder's record and fills it in or fails it; the caller finishes it.
  // The maze is one of the fields.
  void Read(int64_t line, RecordBuilder& builder);
  // The maze is a value of its own, with the fields beside it.
  void ReadBare(std::string_view value, int64_t line, RecordBuilder& builder);
  // By the fast path: the list or object that `text` starts with, unless the size is 0.
  QuickExtent ReadQuickly(std::string_view text, int64_t line, RecordBuilder& builder);

 private:
  const Field* ChooseMaze(RecordBuilder& builder);
  void ReadDatasetRecord(const DatasetRecord& record, int64_t line, RecordBuilder& builder);
  std::string_view ReadMaze(const Field& maze, const Alphabet& usual, int64_t line,
                            RecordBuilder& builder);
  bool ReadUnusualMaze(const Field& maze, RecordBuilder& builder);
  bool HasQuickPath() const;

  const Settings& settings_;
  const Alphabet& alphabet_;
  const Dialect dialect_;
  Settings own_settings_;  // With the conventions of the dataset's current record.
  FieldList fields_;
  FieldKeeper keeper_;
  JsonParser::Symbols symbols_;
  std::string cells_;
  std::vector<QuickKey> keys_;
};

}  // namespace bitmaze
