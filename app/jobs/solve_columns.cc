// The columns of `solve`. A new one is a row of this table; it then appears in --columns, the help,
// the completions, every output format, Python and C++.
#include "app/jobs/solve_columns.h"

#include "engine/scale.h"

namespace bitmaze {
namespace {

template <int64_t (*kSide)(const Grid&)>
Value SideField(const SolveRow& row) {
  const int64_t side = kSide(row.record.grid);
  return side > 0 ? side : Value();
}

template <Cell Result::*kEnd, int64_t Cell::*kAxis>
Value EndField(const SolveRow& row) {
  if (row.result.*kEnd == kNoCell) return {};
  return ToUser(row.record.grid, row.result.*kEnd).*kAxis;
}

bool HasDetails(const Result& result) {
  return result.details != nullptr && result.status != Status::kInvalid;
}

template <int64_t ShapeCounts::*kMember>
Value ShapeNumber(const SolveRow& row) {
  const int64_t number = HasDetails(row.result) ? row.result.details->shape.*kMember : -1;
  return number >= 0 ? number : Value();
}

template <std::string_view Details::*kMember>
Value DetailText(const SolveRow& row) {
  return HasDetails(row.result) ? row.result.details->*kMember : Value();
}

Value PathField(const SolveRow& row) {
  if (!HasPath(row.result)) return {};
  row.path = {&row.record, row.result.start, row.result.details->path, row.path.as_cells};
  return &row.path;
}

template <int64_t Cell::*kAxis>
Value LeverField(const SolveRow& row) {
  const Record& record = row.record;
  if (record.refusal != Refusal::kNone || record.query.levers.size() != 1) return {};
  return ToUser(record.grid, record.query.levers[0]).*kAxis;
}

// A mark on a wall is left out, since it would open its cell.
Value MazeField(const SolveRow& row) {
  const Grid& grid = row.record.grid;
  const Query& query = row.record.query;
  if (row.record.refusal != Refusal::kNone) return {};
  row.maze.Clear();
  char* const text = row.maze.Reserve(grid.rows * (grid.cols + 1));
  char* next = text;
  for (int64_t line = 0; line < grid.rows; ++line, *next++ = '\n') {
    for (int64_t col = 0; col < grid.cols; ++col) *next++ = grid.IsOpen({line, col}) ? '.' : '#';
  }
  const auto mark = [&](Cell cell, int letter) {
    if (grid.IsOpen(cell)) text[cell.row * (grid.cols + 1) + cell.col] = static_cast<char>(letter);
  };
  for (const Lettered& door : query.doors) mark(door.cell, 'A' + door.letter);
  for (const Lettered& key : query.keys) mark(key.cell, 'a' + key.letter);
  for (const Cell lever : query.levers) mark(lever, 'L');
  for (const Cell goal : query.goals) mark(goal, 'E');
  for (const Cell start : query.starts) mark(start, query.rules.keys ? '@' : 'S');
  row.maze.Advance(next - 1);
  return row.maze.view();
}

constexpr Column<SolveRow> Extra(std::string_view name, ColumnType type,
                                 Value (*get)(const SolveRow&), bool Wanted::*needs = nullptr) {
  return {name, type, get, Listed::kOnRequest, needs};
}

constexpr Column<SolveRow> kSolveColumns[] = {
    kSourceColumn<SolveRow>,
    kIndexColumn<SolveRow>,
    kQueryColumn<SolveRow>,
    {"rows", ColumnType::kInteger, SideField<UserRows>},
    {"cols", ColumnType::kInteger, SideField<UserCols>},
    {"status", ColumnType::kWord,
     [](const SolveRow& row) { return Value(kStatusNames[static_cast<int>(row.result.status)]); }},
    {"length", ColumnType::kLength,
     [](const SolveRow& row) { return LengthField(row.record, row.result, row.unit); }},
    {"kernel", ColumnType::kWord, [](const SolveRow& row) { return Value(row.result.kernel); }},
    {"time_ns", ColumnType::kInteger,
     [](const SolveRow& row) { return Value(row.result.time_ns); }},
    Extra("id", ColumnType::kText, [](const SolveRow& row) { return Value(row.record.id); }),
    Extra("start_row", ColumnType::kInteger, EndField<&Result::start, &Cell::row>, &Wanted::ends),
    Extra("start_col", ColumnType::kInteger, EndField<&Result::start, &Cell::col>, &Wanted::ends),
    Extra("goal_row", ColumnType::kInteger, EndField<&Result::goal, &Cell::row>, &Wanted::ends),
    Extra("goal_col", ColumnType::kInteger, EndField<&Result::goal, &Cell::col>, &Wanted::ends),
    Extra("lever_row", ColumnType::kInteger, LeverField<&Cell::row>),
    Extra("lever_col", ColumnType::kInteger, LeverField<&Cell::col>),
    Extra("leg_lengths", ColumnType::kWord, DetailText<&Details::leg_lengths>,
          &Wanted::leg_lengths),
    Extra("maze", ColumnType::kText, MazeField),
    Extra("path", ColumnType::kPath, PathField, &Wanted::path),
    Extra("shortest_paths", ColumnType::kCount, DetailText<&Details::shortest_paths>,
          &Wanted::shortest_paths),
    Extra("simple_paths", ColumnType::kCount, DetailText<&Details::simple_paths>,
          &Wanted::simple_paths),
    Extra("reachable", ColumnType::kInteger, ShapeNumber<&ShapeCounts::reachable>, &Wanted::shape),
    Extra("dead_ends", ColumnType::kInteger, ShapeNumber<&ShapeCounts::dead_ends>, &Wanted::shape),
    Extra("forks", ColumnType::kInteger, ShapeNumber<&ShapeCounts::forks>, &Wanted::shape),
    Extra("hash", ColumnType::kWord, DetailText<&Details::hash>, &Wanted::hash),
    Extra("symmetric_hash", ColumnType::kWord, DetailText<&Details::symmetric_hash>,
          &Wanted::symmetric_hash),
    Extra("walls_hash", ColumnType::kWord, DetailText<&Details::walls_hash>, &Wanted::walls_hash),
    Extra("symmetric_walls_hash", ColumnType::kWord, DetailText<&Details::symmetric_walls_hash>,
          &Wanted::symmetric_walls_hash),
    Extra("error", ColumnType::kText, [](const SolveRow& row) { return Value(row.result.error); }),
};

}  // namespace

std::span<const Column<SolveRow>> SolveColumns() { return kSolveColumns; }

}  // namespace bitmaze
