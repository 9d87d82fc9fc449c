// A table with one maze a row, in one cell: flattened as in Maze-Hard, on several lines, or as a
// list.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/gym_records.h"
#include "io/formats/json/layout.h"
#include "io/formats/records/grid_string.h"
#include "io/formats/records/known_records.h"
#include "io/formats/records/token_mazes.h"
#include "io/formats/tables/table_decoder.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class MazeTableDecoder : public TableDecoder {
  using TableDecoder::TableDecoder;

  void ReadRow(RecordReader& reader, int64_t line, RecordBuilder& builder) const override {
    reader.Read(line, builder);
  }
};

// It has two characters, and a letter that no maze has.
bool IsWord(std::string_view heading) {
  return heading.size() > 1 && std::ranges::any_of(heading, [](char c) {
           return absl::ascii_isalpha(c) && !absl::StrContains("oxsegl", absl::ascii_tolower(c));
         });
}

// Finds headings above rows that hold a grid in one cell.
class MazeTableFinder {
 public:
  // Unless the text is `known` to be a table, a lone heading may be the title of a text maze.
  MazeTableFinder(Window& text, const Settings& settings, bool known)
      : text_(text), settings_(settings), known_(known) {
    // A title such as "Maze" above the headings must not be taken for them, so lone ones come last.
    for (const bool lone : {false, true}) {
      if (header) break;
      header = FindHeader(text, ",;\t", PathsOf(settings), [&](TableHeader& found) {
        return (lone ? found.dialect.width : found.columns.size()) == 1 ? lone && Accepts(found)
                                                                        : !lone && Accepts(found);
      });
    }
  }

  std::optional<TableHeader> header;
  bool is_gym = false;
  std::string doubt;  // Why the table cannot be read as it is.

 private:
  std::optional<size_t> NamedColumn(TableHeader& found) const {
    if (const std::optional<size_t> column = found.Find(FieldRole::kMaze)) return column;
    for (size_t i = 0; i < found.columns.size(); ++i) {
      TableHeader::Column& column = found.columns[i];
      if (!PathBelow(settings_.field, column.heading).empty()) return i;
      if (!settings_.field.empty() || !absl::EqualsIgnoreCase(column.heading, "question")) continue;
      column.name.role = FieldRole::kMaze;
      return i;
    }
    return std::nullopt;
  }

  bool Accepts(TableHeader& found) {
    constexpr int kRowsTried = 8;
    constexpr size_t kLongRow = 4096;
    const std::optional<size_t> maze = NamedColumn(found);
    const bool lone = found.columns.size() == 1;
    if (OpensTokenMaze(text_.Slice(found.start, found.end))) return false;
    if (!maze &&
        (lone || std::ranges::none_of(found.columns, IsWord, &TableHeader::Column::heading))) {
      return false;
    }
    CsvRow row;
    size_t at = found.end;
    for (int tried = 0; tried < kRowsTried && text_[at] != Window::kEnd; ++tried) {
      const size_t first = at;
      const bool is_sound = row.Read(text_, first, found.dialect);
      at = (is_sound ? row.end() : FindLineEnd(text_, first)) + 1;
      const std::optional<size_t> meta = found.Find(FieldRole::kMeta);
      is_gym = meta && settings_.field.empty() && MentionsKey(row[*meta], "source_dataset");
      if (is_gym) return true;
      if (!maze) {
        if (is_sound && row.filled() > 0)
          return found.Fits(row) && (IsKnownRecord(found, row) || InferColumn(found, row));
        continue;
      }
      // The sample may end within a long first row.
      const bool is_cut = text_[row.end()] == Window::kEnd && row.end() - first > kLongRow;
      if (!is_cut && !(is_sound && found.Fits(row) && row[*maze].size() > 1)) continue;
      if (!lone || known_) return true;
      // Otherwise the cell could be the first row of a text maze.
      if (text_[first] == '"') return is_cut || LooksLikeGrid(row[0]);
      return !settings_.field.empty() || settings_.shape || row[0].starts_with('[');
    }
    return known_ && lone;
  }

  bool IsKnownRecord(const TableHeader& found, const CsvRow& row) const {
    FieldList fields;
    fields.Start(PathsOf(settings_));
    found.AddFields(row, fields);
    Settings settings = settings_;
    return settings.field.empty() && DescribeUnnamedRecord(fields, settings);
  }

  // With no known heading: the one column that holds a grid.
  bool InferColumn(TableHeader& found, const CsvRow& row) {
    TableHeader::Column* maze = nullptr;
    for (size_t i = 0; i < found.columns.size(); ++i) {
      TableHeader::Column& column = found.columns[i];
      if (column.name.role > FieldRole::kCols || !LooksLikeGrid(row[i])) continue;
      if (!settings_.field.empty()) {
        doubt = Cat("the table has no column \"", settings_.field, "\", which --field names");
      } else if (maze != nullptr) {
        doubt = Cat("the columns \"", maze->heading, "\" and \"", column.heading,
                    "\" both hold grids; choose one with --field");
      }
      maze = &column;
    }
    if (maze == nullptr) return false;
    maze->name = {FieldRole::kMaze};
    // A row of data must not be lost as the header.
    const auto symbols =
        std::ranges::count_if(maze->heading, [](char c) { return absl::StrContains("#.01[", c); });
    if (maze->heading.size() > 3 && (!IsWord(maze->heading) || symbols > 3)) {
      doubt = "the table has no header; add a line that names its columns, such as id,maze";
    }
    return true;
  }

  Window& text_;
  const Settings& settings_;
  const bool known_;
};

bool RecognisesTable(std::string_view head, std::string_view /*name*/, const Settings& settings) {
  Window text(head);
  return MazeTableFinder(text, settings, false).header.has_value();
}

Opened OpenTable(const Document& document, const Settings& settings) {
  constexpr int64_t kSample = 1 << 20;
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  Window text(cursor, kSample);
  MazeTableFinder table(text, settings, true);
  if (!table.header) {
    throw BadInput(settings.field.empty()
                       ? "no column is headed maze, grid, maps, matrix or question; give --field"
                       : Cat("no column is headed \"", settings.field, "\", which --field names"));
  }
  if (!table.doubt.empty()) throw BadInput(table.doubt);
  Opened opened = TableDecoder::Open(
      std::make_shared<MazeTableDecoder>(settings, *std::move(table.header),
                                         table.is_gym ? DescribeGymRecord : nullptr),
      text);
  if (table.is_gym) opened.convention = "reasoning-gym, each record's own symbols";
  return opened;
}

}  // namespace

Format TableFormat() {
  return {.name = "table",
          .summary = "CSV with one maze a row, in one column (Maze-Hard)",
          .rank = Format::Rank::kLayout,
          .is_text = true,
          .recognises = RecognisesTable,
          .open = OpenTable};
}

}  // namespace bitmaze
