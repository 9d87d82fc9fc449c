#include "app/cli/running/output_kinds.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "app/jobs/grading/check_columns.h"
#include "app/jobs/paths_job.h"
#include "app/jobs/profile/table.h"
#include "app/jobs/solve_columns.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/formats/tables/csv_row.h"
#include "io/write/pictures/palette.h"

namespace bitmaze {
namespace {

constexpr auto kNotFound = std::string_view::npos;

std::string_view FirstLineOf(std::string_view head) { return head.substr(0, head.find('\n')); }

bool StartsAsArrayOf(std::string_view head, std::string_view type) {
  constexpr size_t kBeforeText = 10;
  return head.starts_with("\x93NUMPY") && head.size() > kBeforeText &&
         head.substr(kBeforeText).starts_with(Cat("{'descr': '", type, "'"));
}

// Mazes and other data may have the same type. Distances are never below -1, and each field has one
// zero, its start, where a maze has many side by side.
template <class Number>
bool HoldsDistances(std::string_view array) {
  constexpr Number kGreatestToken = 9;
  array.remove_prefix(std::min(FirstLineOf(array).size() + 1, array.size()));
  std::vector<Number> cells(array.size() / sizeof(Number));
  if (cells.empty()) return true;
  std::memcpy(cells.data(), array.data(), cells.size() * sizeof(Number));
  size_t zero_pairs = 0;
  for (size_t i = 1; i < cells.size(); ++i) zero_pairs += (cells[i - 1] | cells[i]) == 0 ? 1 : 0;
  const auto [least, most] = std::ranges::minmax(cells);
  return zero_pairs <= cells.size() / 64 && least >= -1 && (least <= 0 || most > kGreatestToken);
}

// The headings of a CSV or TSV line, or the keys of a JSON object.
std::vector<std::string> ColumnNamesIn(std::string_view line) {
  std::vector<std::string> names;
  Window text(line);
  if (line.starts_with('{')) {
    for (Items members(text, 0); members.Next() && !members.key().empty();) {
      names.emplace_back(members.key().substr(1, members.key().size() - 2));
    }
    return names;
  }
  CsvRow row;
  row.Read(text, 0, {.separator = line.find('\t') == kNotFound ? ',' : '\t'});
  for (size_t i = 0; i < row.size(); ++i) names.emplace_back(row[i]);
  return names;
}

}  // namespace

bool StartsAsRows(std::string_view head, std::span<const Heading> own) {
  std::vector<std::string> names = ColumnNamesIn(FirstLineOf(head));
  if (!own.empty() && std::ranges::equal(names, own, {}, {}, &Heading::name)) return true;
  // Kept fields may follow. No dataset starts with as many of a command's columns as its defaults.
  constexpr size_t kTellingColumns = 5;
  if (names.size() > kTellingColumns && names[0] == "source" && names[1] == "index") {
    names.resize(kTellingColumns);
  }
  // A file of queries, or a table of mazes, may have only names that `solve` has too.
  const auto is_of_a_query = [](std::string_view name) {
    return name == "id" || name.ends_with("_row") || name.ends_with("_col");
  };
  const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
  if (std::ranges::all_of(names, is_of_a_query) || (has("maze") && !has("status"))) return false;
  for (const std::vector<Heading>& table :
       {HeadingsOf(SolveColumns()), PathsJob::AllHeadings(), HeadingsOf(CheckColumns()),
        HeadingsOf(ProfileColumns(/*with_changes=*/true))}) {
    const auto is_in_table = [&](std::string_view name) {
      return std::ranges::count(table, name, &Heading::name) > 0;
    };
    if (std::ranges::all_of(names, is_in_table)) return true;
  }
  return false;
}

bool StartsAsStats(std::string_view head) {
  return head.starts_with("version,mazes,") ||
         (head.starts_with("{\n  \"version\": ") && head.find("\"solve_min_ns\"") != kNotFound);
}

bool StartsAsDistances(std::string_view head) {
  constexpr int kCommasWithThreeAxes = 5;
  if (std::ranges::count(FirstLineOf(head), ',') != kCommasWithThreeAxes) return false;
  return (StartsAsArrayOf(head, "<i4") && HoldsDistances<int32_t>(head)) ||
         (StartsAsArrayOf(head, "<i2") && HoldsDistances<int16_t>(head));
}

// A label's file has the label's name, so its type is enough.
bool StartsAsLabels(std::string_view head) {
  return StartsAsArrayOf(head, "|u1") || StartsAsArrayOf(head, "<i4") ||
         StartsAsArrayOf(head, "<i2");
}

bool StartsAsProfile(std::string_view head) {
  return StartsAsRows(head, {}) ||
         (head.starts_with("{\n  \"version\": ") && head.find("\"compiler\"") != kNotFound);
}

bool StartsAsReport(std::string_view head) {
  return head.starts_with("<!DOCTYPE html>") && head.find("<title>bitmaze profile<") != kNotFound;
}

// A drawing with neither a path nor distances is not told from a maze, and so is not replaced.
bool StartsAsPicture(std::string_view head) {
  if (head.starts_with("\x89PNG")) {
    const std::array<Rgb, 3> first = {ColourOf(0), ColourOf(1), ColourOf(2)};
    const std::string_view palette(reinterpret_cast<const char*>(first.data()), sizeof first);
    return head.find(Cat("PLTE", palette)) != kNotFound;
  }
  if (head.starts_with("<svg xmlns=")) return FirstLineOf(head).ends_with("role=\"img\">");
  if (head.starts_with("maze ") && FirstLineOf(head).find(": ") != kNotFound) {
    const std::string_view label = head.substr(head.find(": ") + 2);  // Of a sheet.
    if (std::ranges::any_of(kVerdictNames,
                            [&](std::string_view name) { return label.starts_with(name); }))
      return true;
    head.remove_prefix(std::min(head.size(), FirstLineOf(head).size() + 1));
    head = head.substr(0, head.find("\n\n"));
  }
  if (head.starts_with("\x1b[38;5;")) return true;
  if (head.find_first_not_of("0123456789#. \n") == kNotFound) {
    const std::vector<absl::string_view> cells =
        absl::StrSplit(ToAbsl(head), absl::ByAnyChar(" \n"));
    const auto is_distance = [](absl::string_view cell) {
      return cell.find_first_of("23456789") != kNotFound;
    };
    return head.find(' ') != kNotFound && std::ranges::count(cells, "0") <= 1 &&
           std::ranges::any_of(cells, is_distance);
  }
  return head.find_first_of(" ,{[\"01") == kNotFound && head.find('*') != kNotFound &&
         head.find('#') != kNotFound;
}

bool StartsAsGeneratedMazes(std::string_view head) {
  return StartsAsArrayOf(head, "|u1") || head.starts_with("{\"maze\":[\"") ||
         head.find_first_not_of("#.SEL\n") == kNotFound;
}

}  // namespace bitmaze
