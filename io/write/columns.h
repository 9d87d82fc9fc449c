// A command describes its output by one table of columns: a name, a type, and a function that
// takes the field from the command's own kind of row. Every writer works from that table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/errors.h"
#include "engine/record.h"
#include "engine/result.h"
#include "io/read/options.h"
#include "io/write/routes.h"

namespace bitmaze {

// The value of one column in one row. It owns nothing, and is returned in two registers.
class Value {
 public:
  Value() = default;  // Null.
  Value(int64_t integer) : integer_(integer), size_(kInteger) {}
  Value(std::string_view text) : text_(text.data()), size_(std::ssize(text)) {}  // Null if empty.
  Value(const TracedPath* path) : path_(path), size_(kPath) {}
  Value(const KeptValue* kept) : kept_(kept), size_(kKept) {}  // Even one that is null.
  // An octile cost, or -1.
  static Value OfCost(double cost) {
    Value field;
    field.cost_ = cost;
    field.size_ = kCost;
    return field;
  }

  bool is_null() const { return size_ == 0; }
  bool is_integer() const { return size_ == kInteger; }
  bool is_cost() const { return size_ == kCost; }
  bool is_path() const { return size_ == kPath; }
  bool is_kept() const { return size_ == kKept; }

  int64_t integer() const { return integer_; }
  double cost() const { return cost_; }
  const TracedPath& path() const { return *path_; }
  const KeptValue& kept() const { return *kept_; }
  std::string_view text() const { return {text_, static_cast<size_t>(size_)}; }

 private:
  static constexpr int64_t kInteger = -1;
  static constexpr int64_t kCost = -2;
  static constexpr int64_t kPath = -3;
  static constexpr int64_t kKept = -4;

  union {
    const char* text_ = nullptr;
    int64_t integer_;
    double cost_;
    const TracedPath* path_;
    const KeptValue* kept_;
  };
  int64_t size_ = 0;  // Of a text; the other kinds have the constants above.
};

enum class ColumnType : uint8_t {
  kInteger,
  kLength,   // An integer, or a cost under octile moves.
  kDecimal,  // A number that is already spelled out, as JSON would spell it.
  kReal,     // The same, but a float in memory.
  kCount,    // Decimal digits, too many for JSON's numbers.
  kWord,     // The program's own text, which needs no escapes.
  kText,     // May hold anything.
  kSource,   // The same, but shared by many rows of a batch, so it is escaped once.
  kPath,
  kKept,  // A field of the record, with a user's name. Such columns come last.
};

struct Heading {
  std::string_view name;
  ColumnType type;
};

enum class Listed : uint8_t { kAlways, kWithQueries, kWithSamples, kOnRequest };

template <class Row>
struct Column {
  std::string_view name;
  ColumnType type;
  Value (*get)(const Row&);
  Listed listed = Listed::kAlways;
  bool Wanted::*needs = nullptr;  // What the solver must compute for it.
};

template <class Row>
using Columns = std::vector<Column<Row>>;

// These three say which record a row is about, for any row with a member `record`.
template <class Row>
inline constexpr Column<Row> kSourceColumn = {
    "source", ColumnType::kSource,
    [](const Row& row) { return Value(std::string_view(row.record.origin->source)); }};
template <class Row>
inline constexpr Column<Row> kIndexColumn = {
    "index", ColumnType::kInteger,
    [](const Row& row) { return Value(row.record.origin->counts_queries ? 0 : row.record.index); }};
template <class Row>
inline constexpr Column<Row> kQueryColumn = {
    "query", ColumnType::kInteger,
    [](const Row& row) { return row.record.origin->counts_queries ? row.record.index : Value(); },
    Listed::kWithQueries};

// A length in the user's cells and unit.
inline Value LengthField(const Record& record, Cost cost, Unit unit) {
  if (record.query.rules.moves == Moves::kOctile) return Value::OfCost(OctileLength(cost, unit));
  return WholeLength(record, cost, unit);
}

// The same for a result: -1 where there is no route, and null where that is not known.
inline Value LengthField(const Record& record, const Result& result, Unit unit) {
  if (HasRoute(result)) return LengthField(record, result.cost, unit);
  if (!HasNoRoute(result)) return {};
  return record.query.rules.moves == Moves::kOctile ? Value::OfCost(-1) : Value(int64_t{-1});
}

template <class Table>
std::vector<Heading> HeadingsOf(const Table& columns) {
  std::vector<Heading> headings;
  for (const auto& column : columns) headings.push_back({column.name, column.type});
  return headings;
}

template <class Row>
Wanted WantedBy(const Columns<Row>& columns) {
  Wanted wanted;
  for (const Column<Row>& column : columns) {
    if (column.needs != nullptr) wanted.*column.needs = true;
  }
  return wanted;
}

// `list` is "a,b,c", "+a,b", or empty for the default columns. Throws UsageError.
template <class Row>
Columns<Row> ChooseColumns(std::span<const Column<Row>> table, std::string_view list,
                           bool with_queries, bool with_samples = false) {
  Columns<Row> chosen;
  std::vector<std::string_view> names;
  const bool adds = list.empty() || list.starts_with('+');
  for (const Column<Row>& column : table) {
    names.push_back(column.name);
    const bool is_default = column.listed == Listed::kAlways ||
                            (column.listed == Listed::kWithQueries && with_queries) ||
                            (column.listed == Listed::kWithSamples && with_samples);
    if (adds && is_default) chosen.push_back(column);
  }
  if (list.empty()) return chosen;
  for (std::string_view name : SplitList(list)) {
    if (adds && name.starts_with('+')) name.remove_prefix(1);
    const Column<Row>& column = table[ParseChoice(name, names)];
    if (std::ranges::count(chosen, name, &Column<Row>::name) == 0) chosen.push_back(column);
  }
  return chosen;
}

// --columns. It keeps a reference to `list`.
template <class Row>
Option ColumnsOption(std::span<const Column<Row>> table, std::string& list) {
  std::string help = "the columns to write; +a,b adds to the default ones. Choose from";
  for (const Column<Row>& column : table) help.append(" ").append(column.name).append(",");
  help.pop_back();
  return {"columns", "LIST", std::move(help), [table, &list](std::string_view given) {
            if (given.empty()) throw UsageError("name at least one column");
            ChooseColumns(table, given, false);
            list = given;
          }};
}

}  // namespace bitmaze
