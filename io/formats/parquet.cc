// Parquet and Arrow files, and tables in memory. The Python package spells their rows as JSON
// Lines, so they are read by the same code, and under the same rules, as JSON's records.
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/grid_string.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

bool IsColumnar(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  const bool is_binary = head.substr(0, 64).find('\0') != std::string_view::npos;
  return is_binary && (head.starts_with("PAR1") || head.starts_with("ARROW1"));
}

// As in any table where no column has a maze's name: `question`, or else the only column whose
// first value is a grid. Empty if there is no such choice to make.
std::string UnnamedMazeColumn(Bytes& rows, const Settings& settings) {
  Cursor cursor;
  cursor.Open(rows, 0, {});
  Window text(cursor, settings.limits.record_bytes);
  JsonParser parser;
  std::string question, grid, rival;
  for (Items members(text, 0); members.Next() && members.IsWhole();) {
    const std::string key(parser.Unescape(members.key()).value_or(""));
    const FieldRole role = LookUpField(key).role;
    if (role == FieldRole::kMaze) return {};
    if (absl::EqualsIgnoreCase(key, "question")) question = key;
    const std::string_view value = members.value();
    if (role <= FieldRole::kCols &&
        LooksLikeGrid(IsQuote(value[0]) ? parser.Unescape(value).value_or("") : value)) {
      (grid.empty() ? grid : rival) = key;
    }
  }
  if (!question.empty()) return question;
  if (rival.empty()) return grid;
  throw BadInput(Cat("the columns \"", grid, "\" and \"", rival,
                     "\" both hold grids; choose one with --field"));
}

Opened OpenColumnar(const Document& document, const Settings& settings) {
  const std::string head = document.bytes->ReadHead(1);
  if (settings.tables == nullptr) {
    throw BadInput(Cat("this is ", head == "A" ? "an Arrow" : "a Parquet",
                       " file; read it with the Python package, or save it as CSV or JSON Lines"));
  }
  Document rows = document;
  // A table in memory comes as rows already.
  if (head != "{") rows.bytes = settings.tables->RowsOfFile(Seekable(document.bytes), settings);
  if (rows.bytes->ReadHead(1).empty()) throw BadInput("the table has no rows");

  Settings for_rows = settings;
  if (settings.format == "parquet" || settings.format == "table") for_rows.format.clear();
  Opened opened = OpenDocument(rows, for_rows);
  if (!settings.field.empty() || opened.origin->format != "json") return opened;
  for_rows.field = UnnamedMazeColumn(*rows.bytes, settings);
  return for_rows.field.empty() ? std::move(opened) : OpenDocument(rows, for_rows);
}

}  // namespace

Format ParquetFormat() {
  return {.name = "parquet",
          .summary = "a Parquet or Arrow file of records; only in the Python package",
          .rank = Format::Rank::kMagicNumber,
          .is_archive = true,
          .recognises = IsColumnar,
          .open = OpenColumnar};
}

}  // namespace bitmaze
