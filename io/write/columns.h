// The columns of `solve`: one table serves the CSV writer and the libraries.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/record.h"
#include "engine/result.h"
#include "engine/text_buffer.h"
#include "io/read/options.h"
#include "io/read/settings.h"

namespace bitmaze {

struct Column {
  enum class Kind : uint8_t {
    kInteger,
    kLength,    // An integer, or a real under octile moves.
    kWord,      // The program's own text: short, and with no need of quotes.
    kCount,     // Decimal digits, of any number.
    kUserText,  // May hold anything.
    kSource,    // The origin's name, which is a user's text too.
    kPath,
  };
  enum class Shown : uint8_t { kAlways, kWithQueries, kOnRequest };
  static constexpr int64_t kMissing = INT64_MIN;

  std::string_view name;
  Kind kind = Kind::kInteger;
  Shown shown = Shown::kOnRequest;
  bool Wanted::*needs = nullptr;  // What the solver must compute for it.
  // kInteger has the first, kLength and kPath neither, and the other kinds the second.
  int64_t (*integer)(const Record&, const Result&) = nullptr;
  std::string_view (*text)(const Record&, const Result&) = nullptr;
};

std::span<const Column> Columns();

// What is asked about each maze.
struct Request {
  std::string columns;  // "a,b,c", "+a,b", or empty for the default ones.
  bool path_as_cells = false;
  bool verify = false;
};

// --columns, --path-as and --verify. They write to `request`.
Options RequestOptions(Request& request);

// A request, resolved: the columns of a row, and the work that fills them.
struct RowLayout {
  std::vector<Column> columns;
  SolveOptions solve;
  Unit unit = Unit::kMoves;
  bool path_as_cells = false;
};

// Throws UsageError for an unknown column, or one that means nothing under these settings.
RowLayout LayOutRows(const Request& request, const Settings& settings, const std::string& kernel);

// Nothing where the CSV field of a number is empty; text is then empty text.
using FieldValue = std::variant<std::monostate, int64_t, double, std::string_view>;

// Text is as it is, with no quoting and no guard. A path lives in `scratch`, until the next call.
FieldValue ValueOf(const Column& column, const RowLayout& layout, const Record& record,
                   const Result& result, TextBuffer& scratch);

}  // namespace bitmaze
