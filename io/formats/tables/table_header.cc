#include "io/formats/tables/table_header.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "io/formats/json/field_names.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/layout.h"

namespace bitmaze {
namespace {

constexpr size_t kAbsent = TableHeader::kAbsent;

bool IsNamed(std::string_view heading, std::string_view name) {
  return absl::EqualsIgnoreCase(ToAbsl(heading), ToAbsl(name));
}

bool IsWord(std::string_view heading) {
  // Two letters, one of which no maze has.
  return heading.size() > 1 && std::any_of(heading.begin(), heading.end(), [](char c) {
           const char letter = absl::ascii_tolower(static_cast<unsigned char>(c));
           return letter >= 'a' && letter <= 'z' &&
                  std::string_view("oxsegl").find(letter) == std::string_view::npos;
         });
}

// For a column whose heading says nothing.
bool LooksLikeGrid(std::string_view cell) {
  constexpr size_t kFewestCells = 9;
  if (cell.starts_with("[[") || cell.starts_with("['") || cell.starts_with("[\"")) return true;
  return cell.size() >= kFewestCells && !Trimmed(cell).empty() &&
         cell.find_first_not_of(" #.01OXSEGLo█\r\n") == std::string_view::npos;
}

void AssignColumns(const CsvRow& headings, const Settings& settings, TableHeader& header) {
  size_t question = kAbsent;
  for (size_t column = 0; column < headings.size(); ++column) {
    const std::string_view heading = Trimmed(headings[column]);
    const auto assign = [&](size_t& slot) {
      if (slot != kAbsent) {
        header.doubt =
            Cat("the table has both the columns \"", Trimmed(headings[slot]), "\" and \"", heading,
                "\"", &slot == &header.maze ? "; choose the maze's with --field" : "");
      }
      slot = column;
    };
    const FieldName name = LookUpField(heading, settings.field);
    if (name.role == FieldRole::kMaze || (!heading.empty() && IsNamed(heading, settings.field))) {
      assign(header.maze);
    } else if (name.role == FieldRole::kStart || name.role == FieldRole::kGoal) {
      TableHeader::End& end = name.role == FieldRole::kStart ? header.start : header.goal;
      if (name.only_if_cell) {
        end.maybe_pairs.push_back(column);
      } else {
        assign(end.pair);
      }
    } else if (IsSide(name.role)) {
      size_t& side = name.role == FieldRole::kRows ? header.rows : header.cols;
      side = std::min(side, column);
    } else if (name.role == FieldRole::kEndAsXy) {
      if (!settings.from || !settings.to) header.doubt = XyCause(heading);
    } else if (IsCoordinate(name.role)) {
      const bool is_start = name.role == FieldRole::kStartRow || name.role == FieldRole::kStartCol;
      const bool is_row = name.role == FieldRole::kStartRow || name.role == FieldRole::kGoalRow;
      TableHeader::End& end = is_start ? header.start : header.goal;
      assign(is_row ? end.row : end.col);
    } else if (name.role != FieldRole::kOther) {
      assign(name.role == FieldRole::kId ? header.id : header.answer);
    }
    if (IsNamed(heading, "question") && settings.field.empty()) question = column;
  }
  if (header.maze == kAbsent) header.maze = question;
}

// With no known heading: the one column that holds a grid.
void InferMazeColumn(const CsvRow& headings, const CsvRow& row, const Settings& settings,
                     TableHeader& header) {
  for (size_t column = 0; column < header.columns; ++column) {
    if (column == header.answer || column == header.id || !LooksLikeGrid(row[column])) continue;
    if (!settings.field.empty()) {
      header.doubt = Cat("the table has no column \"", settings.field, "\", which --field names");
    } else if (header.maze != kAbsent) {
      header.doubt = Cat("the columns \"", Trimmed(headings[header.maze]), "\" and \"",
                         Trimmed(headings[column]), "\" both hold grids; choose one with --field");
    }
    header.maze = column;
  }
  // A row of data must not be lost as the header.
  const std::string_view heading = Trimmed(headings[header.maze]);
  const auto is_symbol = [](char c) {
    return std::string_view("#.01[").find(c) != std::string_view::npos;
  };
  if (heading.size() > 3 && (!IsWord(heading) || std::ranges::count_if(heading, is_symbol) > 3)) {
    header.doubt = "the table has no header; add a line that names its columns, such as id,maze";
  }
}

void FindGymColumn(const CsvRow& headings, const CsvRow& row, TableHeader& header) {
  for (size_t column = 0; column < header.columns; ++column) {
    if (Trimmed(headings[column]) == "metadata" && MentionsKey(row[column], "source_dataset")) {
      header.maze = column;
      header.is_gym = true;
    }
  }
}

// Whether the cell under a lone heading cannot be the first row of a text maze.
bool IsWholeMaze(std::string_view cell, bool quoted, const Settings& settings) {
  if (quoted) return LooksLikeGrid(cell);
  return !settings.field.empty() || settings.shape || cell.starts_with('[');
}

std::optional<TableHeader> HeaderAt(Window& text, size_t at, char separator,
                                    const Settings& settings, bool lone, bool known) {
  constexpr int kRowsTried = 8;
  CsvRow headings;
  TableHeader header;
  header.dialect = {separator, true};
  if (!headings.Read(text, at, header.dialect)) return std::nullopt;
  header.end = headings.end();
  header.columns = headings.filled();
  header.dialect.width = headings.size();
  if ((headings.size() == 1) != lone) return std::nullopt;
  const std::string_view line = text.Slice(at, header.end);
  header.dialect.spaced = line.find(std::string{separator, ' '}) != std::string_view::npos;
  AssignColumns(headings, settings, header);
  bool has_words = header.maze != kAbsent;
  for (size_t column = 0; column < header.columns; ++column) has_words |= IsWord(headings[column]);
  if (!has_words) return std::nullopt;

  CsvRow row;
  at = header.end + 1;
  for (int tried = 0; tried < kRowsTried && text[at] != Window::kEnd; ++tried) {
    const size_t row_start = at;
    const bool is_sound = row.Read(text, at, header.dialect);
    at = (is_sound ? row.end() : FindLineEnd(text, row_start)) + 1;
    // The sample may end within a long first row.
    const bool is_cut = text[row.end()] == Window::kEnd && row.end() - row_start > 4096;
    const bool fits = is_sound && header.Fits(row);
    if (fits && settings.field.empty()) FindGymColumn(headings, row, header);
    if (header.maze == kAbsent) {
      if (!is_sound || row.filled() == 0) continue;
      if (lone || !fits || header.columns < 2) return std::nullopt;
      InferMazeColumn(headings, row, settings, header);
      if (header.maze == kAbsent) return std::nullopt;
    } else if (is_cut) {
      if (lone && !known && text[row_start] != '"') return std::nullopt;
    } else if (!fits || row.size() < std::min<size_t>(headings.size(), 2) ||
               row[header.maze].size() < 2) {
      continue;
    } else if (lone && !known && !IsWholeMaze(row[0], text[row_start] == '"', settings)) {
      return std::nullopt;
    }
    header.maze_heading = Trimmed(headings[header.maze]);
    return header;
  }
  if (!known || header.maze == kAbsent) return std::nullopt;
  header.maze_heading = Trimmed(headings[header.maze]);
  return header;
}

}  // namespace

std::optional<TableHeader> FindTableHeader(Window& text, const Settings& settings, bool known) {
  constexpr int kLinesTried = 16;
  // A title such as "Maze" above the headings must not be taken for them, so lone ones come last.
  for (const bool lone : {false, true}) {
    size_t at = 0;
    for (int tried = 0; tried < kLinesTried && text[at] != Window::kEnd; ++tried) {
      for (const char separator : {',', ';', '\t'}) {
        auto header = HeaderAt(text, at, separator, settings, lone, known && lone);
        if (header && (lone || header->columns > 1 || header->maze > 0)) return header;
      }
      at = FindLineEnd(text, at) + 1;
    }
  }
  return std::nullopt;
}

}  // namespace bitmaze
