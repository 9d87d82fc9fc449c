// The header of a table of mazes, of queries or of answers.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "io/formats/json/window.h"
#include "io/formats/records/field_keeper.h"
#include "io/formats/records/field_list.h"
#include "io/formats/tables/csv_row.h"

namespace bitmaze {

struct TableHeader {
  struct Column {
    std::string heading;
    FieldName name;
  };

  TableHeader(const CsvRow& headings, CsvDialect dialect, const FieldPaths& paths);

  // The first column with this role.
  std::optional<size_t> Find(FieldRole role) const;
  bool Fits(const CsvRow& row) const {
    return row.size() >= columns.size() && row.filled() <= dialect.width;
  }
  // Whether the row is a header again, as in files that were joined, in any order of columns.
  bool IsRepeatedBy(const CsvRow& row) const;
  // That header. The headings that it shares with this one mean the same.
  TableHeader Rearranged(const CsvRow& row, const FieldPaths& paths) const;
  void AddFields(const CsvRow& row, FieldList& fields) const;
  void KeepFields(const CsvRow& row, RecordBuilder& builder, FieldKeeper& keeper) const;
  // Throws BadInput where two columns have the same known heading.
  void RequireDistinct() const;

  std::vector<Column> columns;  // Up to the last that has a heading.
  CsvDialect dialect;
  size_t start = 0;  // Of its line, in the document.
  size_t end = 0;    // Where the first row starts.
};

// The first of the text's first lines that `accepts` takes for a header, with one of the
// separators. What stands above it is titles. `accepts` may change the columns' names.
std::optional<TableHeader> FindHeader(Window& text, std::string_view separators,
                                      const FieldPaths& paths,
                                      absl::FunctionRef<bool(TableHeader&)> accepts);

}  // namespace bitmaze
