#include "io/write/columns.h"

#include <algorithm>
#include <array>

#include "engine/errors.h"
#include "engine/scale.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

using ColumnKind = Column::Kind;

template <int64_t (*kSide)(const Grid&)>
int64_t SideField(const Record& record, const Result& /*result*/) {
  const int64_t side = kSide(record.grid);
  return side > 0 ? side : Column::kMissing;
}

template <Cell Result::*kEnd, int64_t Cell::*kAxis>
int64_t EndField(const Record& record, const Result& result) {
  if (result.*kEnd == kNoCell) return Column::kMissing;
  return ToUser(record.grid, result.*kEnd).*kAxis;
}

bool HasDetails(const Result& result) {
  return result.details != nullptr && result.status != Status::kInvalid;
}

template <int64_t Details::*kField>
int64_t DetailNumber(const Record& /*record*/, const Result& result) {
  const int64_t number = HasDetails(result) ? result.details->*kField : -1;
  return number >= 0 ? number : Column::kMissing;
}

template <std::string_view Details::*kField>
std::string_view DetailText(const Record& /*record*/, const Result& result) {
  return HasDetails(result) ? result.details->*kField : std::string_view();
}

constexpr auto kAlwaysShown = Column::Shown::kAlways;

constexpr Column kColumns[] = {
    {.name = "source",
     .kind = ColumnKind::kSource,
     .shown = kAlwaysShown,
     .text = [](const Record& record, const Result&) -> std::string_view {
       return record.origin->source;
     }},
    {.name = "index",
     .shown = kAlwaysShown,
     .integer = [](const Record& record, const Result&) -> int64_t {
       return record.origin->counts_queries ? 0 : record.index;
     }},
    {.name = "query",
     .shown = Column::Shown::kWithQueries,
     .integer = [](const Record& record, const Result&) -> int64_t {
       return record.origin->counts_queries ? record.index : Column::kMissing;
     }},
    {.name = "rows", .shown = kAlwaysShown, .integer = SideField<UserRows>},
    {.name = "cols", .shown = kAlwaysShown, .integer = SideField<UserCols>},
    {.name = "status",
     .kind = ColumnKind::kWord,
     .shown = kAlwaysShown,
     .text = [](const Record&,
                const Result& result) { return kStatusNames[static_cast<size_t>(result.status)]; }},
    {.name = "length", .kind = ColumnKind::kLength, .shown = kAlwaysShown},
    {.name = "kernel",
     .kind = ColumnKind::kWord,
     .shown = kAlwaysShown,
     .text = [](const Record&, const Result& result) { return result.kernel; }},
    {.name = "time_ns",
     .shown = kAlwaysShown,
     .integer = [](const Record&, const Result& result) { return result.time_ns; }},
    {.name = "id",
     .kind = ColumnKind::kUserText,
     .text = [](const Record& record, const Result&) { return record.id; }},
    {.name = "start_row", .needs = &Wanted::ends, .integer = EndField<&Result::start, &Cell::row>},
    {.name = "start_col", .needs = &Wanted::ends, .integer = EndField<&Result::start, &Cell::col>},
    {.name = "goal_row", .needs = &Wanted::ends, .integer = EndField<&Result::goal, &Cell::row>},
    {.name = "goal_col", .needs = &Wanted::ends, .integer = EndField<&Result::goal, &Cell::col>},
    {.name = "path", .kind = ColumnKind::kPath, .needs = &Wanted::path},
    {.name = "shortest_paths",
     .kind = ColumnKind::kCount,
     .needs = &Wanted::shortest_paths,
     .text = DetailText<&Details::shortest_paths>},
    {.name = "simple_paths",
     .kind = ColumnKind::kCount,
     .needs = &Wanted::simple_paths,
     .text = DetailText<&Details::simple_paths>},
    {.name = "reachable", .needs = &Wanted::shape, .integer = DetailNumber<&Details::reachable>},
    {.name = "dead_ends", .needs = &Wanted::shape, .integer = DetailNumber<&Details::dead_ends>},
    {.name = "forks", .needs = &Wanted::shape, .integer = DetailNumber<&Details::forks>},
    {.name = "hash",
     .kind = ColumnKind::kWord,
     .needs = &Wanted::hash,
     .text = DetailText<&Details::hash>},
    {.name = "symmetric_hash",
     .kind = ColumnKind::kWord,
     .needs = &Wanted::symmetric_hash,
     .text = DetailText<&Details::symmetric_hash>},
    {.name = "error",
     .kind = ColumnKind::kUserText,
     .text = [](const Record&, const Result& result) { return result.error; }},
};

std::vector<Column> ChooseColumns(std::string_view list, bool with_queries) {
  std::vector<Column> chosen;
  std::vector<std::string_view> names;
  const bool adds = list.empty() || list.starts_with('+');
  for (const Column& column : kColumns) {
    names.push_back(column.name);
    const bool is_default = column.shown == kAlwaysShown ||
                            (column.shown == Column::Shown::kWithQueries && with_queries);
    if (adds && is_default) chosen.push_back(column);
  }
  if (list.empty()) return chosen;
  for (std::string_view name : SplitList(list)) {
    if (adds && name.starts_with('+')) name.remove_prefix(1);
    const Column& column = kColumns[ParseChoice(name, names)];
    const auto same = [&](const Column& other) { return other.name == name; };
    if (std::none_of(chosen.begin(), chosen.end(), same)) chosen.push_back(column);
  }
  return chosen;
}

FieldValue LengthValue(const Record& record, const Result& result, Unit unit) {
  if (HasNoRoute(result)) return int64_t{-1};
  if (!HasRoute(result)) return {};
  if (record.query.rules.moves == Moves::kOctile) return OctileLength(result.cost, unit);
  return WholeLength(record, result.cost, unit);
}

}  // namespace

std::span<const Column> Columns() { return kColumns; }

Options RequestOptions(Request& request) {
  static constexpr std::array<std::string_view, 2> kPathForms = {"moves", "cells"};
  std::string help = "the columns to write; +a,b adds to the default ones. Choose from";
  for (const Column& column : kColumns) {
    help.append(&column == kColumns ? " " : ", ").append(column.name);
  }
  return {
      {"columns", "LIST", std::move(help),
       [&](std::string_view list) {
         if (list.empty()) throw UsageError("name at least one column");
         ChooseColumns(list, false);
         request.columns = list;
       }},
      {"path-as", "moves|cells", "write a path as DDRR or as [[0,0],[1,0]] (default: moves)",
       [&](std::string_view form) { request.path_as_cells = ParseChoice(form, kPathForms) == 1; }},
      FlagOption("verify", "solve again with the plain queue; a difference fails the run",
                 request.verify),
  };
}

RowLayout LayOutRows(const Request& request, const Settings& settings, const std::string& kernel) {
  RowLayout layout = {.columns = ChooseColumns(request.columns, !settings.queries.empty()),
                      .solve = {.kernel = kernel,
                                .order = settings.order,
                                .verify = request.verify,
                                .limits = settings.limits},
                      .unit = settings.unit,
                      .path_as_cells = request.path_as_cells};
  for (const Column& column : layout.columns) {
    if (column.needs != nullptr) layout.solve.wanted.*column.needs = true;
  }
  if (layout.solve.wanted.simple_paths && (settings.keys || settings.breaks.value_or(0) > 0)) {
    throw UsageError("simple_paths is not defined with --keys or --break");
  }
  return layout;
}

FieldValue ValueOf(const Column& column, const RowLayout& layout, const Record& record,
                   const Result& result, TextBuffer& scratch) {
  switch (column.kind) {
    case ColumnKind::kInteger: {
      const int64_t number = column.integer(record, result);
      return number == Column::kMissing ? FieldValue() : FieldValue(number);
    }
    case ColumnKind::kLength:
      return LengthValue(record, result, layout.unit);
    case ColumnKind::kPath:
      scratch.Clear();
      if (HasPath(result)) {
        AppendBarePath(record, result.start, result.details->path, layout.path_as_cells, scratch);
      }
      return scratch.view();
    default:
      return column.text(record, result);
  }
}

}  // namespace bitmaze
