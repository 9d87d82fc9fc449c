#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/grid.h"
#include "engine/limits.h"
#include "engine/query.h"

namespace bitmaze {

class CorruptStreams;
class TableReader;

enum class Unit : uint8_t { kMoves, kCells };
enum class HeaderField : uint8_t { kRows, kCols, kBreak, kIgnored };
enum class Ends : uint8_t { kCorners, kGaps };

// How an input writes a cell.
struct CellStyle {
  bool col_first = false;
  int64_t base = 0;  // The number of the first row and column.
};

struct Shape {
  int64_t rows = 0;
  int64_t cols = 0;
};

// Which of its own fields a record takes along, as Record::kept.
struct Keeping {
  bool any() const { return all || !names.empty(); }

  std::vector<std::string> names = {};  // One value for each, which may be absent.
  bool all = false;                     // In their place, those that the record has.
  bool names_suffice = false;           // No value is wanted, only whether the field is there.
};

// How inputs are read and which rules hold. An empty optional is the format's to choose: a decoder
// copies the settings and fills in its own conventions.
struct Settings {
  std::string preset;
  std::string format;  // Empty: found from the content.
  std::optional<Shape> shape;
  std::string field;         // Dotted path to the maze in a record, or a table's column.
  std::string answer_field;  // The same for the answer, in --answers or else in the records.
  std::vector<HeaderField> header = {HeaderField::kRows, HeaderField::kCols};
  std::optional<CellStyle> cells;
  std::optional<Shape> cell_size;  // In characters or pixels.
  std::string maps;                // The folder of a scenario's maps, if they are not beside it.

  // Symbols, as UTF-8: one number, numbers with commas between them, or else characters.
  std::optional<std::string> wall;
  std::optional<std::string> open;
  std::optional<std::string> start;
  std::optional<std::string> goal;
  std::optional<std::string> lever;
  std::optional<std::string> painted;  // Open cells that show the stored answer.
  bool exact_case = false;             // For symbols that a record names.
  bool red_starts = false;             // In images; otherwise green starts and red ends.
  std::optional<int> threshold;        // Greys below it are dark.

  std::optional<Cell> from;  // In the user's coordinates.
  std::optional<Cell> to;
  std::optional<Ends> ends;  // Of a maze with no marks.
  std::optional<bool> nearest;
  bool all_goals = false;
  bool needs_lever = false;
  bool needs_start = true;     // False where only distances to the goal are asked for.
  bool is_map = false;         // Queries give the ends, so the maze's own play no part.
  bool wants_answers = false;  // Otherwise a format may leave out stored answers that cost work.

  std::optional<Moves> moves;
  std::optional<int32_t> breaks;
  bool keys = false;
  Unit unit = Unit::kMoves;
  Order order = kDefaultOrder;

  std::string queries;      // A file of queries on the one map that is the input.
  std::string queries_map;  // That input's path; the reader sets it for the format "queries".
  std::string queries_map_format;  // Then also what `format` was.
  Keeping keep;
  Limits limits;
  const TableReader* tables = nullptr;        // Only the Python package has one.
  CorruptStreams* corrupt_streams = nullptr;  // Told of each document that fails its checksum.
};

// "rc0", "rc1", "xy0" or "xy1". Throws UsageError.
CellStyle ParseCellStyle(std::string_view text);

// The row and column, from 0, of the cell that an input writes as these two numbers.
Cell WrittenCell(CellStyle style, int64_t first, int64_t second);
inline Cell WrittenCell(const Settings& settings, int64_t first, int64_t second) {
  return WrittenCell(settings.cells.value_or(CellStyle()), first, second);
}

}  // namespace bitmaze
