#include "app/cli/running/output_kinds.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "absl/strings/str_split.h"
#include "app/jobs/check_job.h"
#include "app/jobs/paths_job.h"
#include "app/jobs/profile/table.h"
#include "app/jobs/solve_columns.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr auto kNotFound = std::string_view::npos;

std::string_view FirstLineOf(std::string_view head) { return head.substr(0, head.find('\n')); }

bool StartsAsArrayOf(std::string_view head, std::string_view type) {
  constexpr size_t kBeforeText = 10;
  return head.starts_with("\x93NUMPY") && head.size() > kBeforeText &&
         head.substr(kBeforeText).starts_with(Cat("{'descr': '", type, "'"));
}

// The headings of a CSV or TSV line, or the keys of a JSON object as the writer spells them.
std::vector<std::string_view> ColumnNamesIn(std::string_view line) {
  std::vector<std::string_view> names;
  if (!line.starts_with('{')) {
    for (const auto name : absl::StrSplit(ToAbsl(line), absl::ByAnyChar(",\t"))) {
      names.push_back(FromAbsl(name));
    }
    return names;
  }
  for (size_t end = 0; (end = line.find("\":", end + 1)) != kNotFound;) {
    if (line[end - 1] == '\\') continue;  // Within a text.
    const size_t first = line.rfind('"', end - 1) + 1;
    names.push_back(line.substr(first, end - first));
  }
  return names;
}

}  // namespace

bool StartsAsRows(std::string_view head, std::span<const Heading> own) {
  const std::vector<std::string_view> names = ColumnNamesIn(FirstLineOf(head));
  if (!own.empty() && std::ranges::equal(names, own, {}, {}, &Heading::name)) return true;
  // A file of queries has only names that `solve` has too.
  const auto is_of_a_query = [](std::string_view name) {
    return name == "id" || name.ends_with("_row") || name.ends_with("_col");
  };
  if (std::ranges::all_of(names, is_of_a_query)) return false;
  for (const std::vector<Heading>& table :
       {HeadingsOf(SolveColumns()), PathsJob::AllHeadings(), CheckJob::AllHeadings(),
        HeadingsOf(ProfileColumns())}) {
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

// Mazes may be stored as int32 too. They have many zeros side by side; a field has one, its start.
bool StartsAsDistances(std::string_view head) {
  if (!StartsAsArrayOf(head, "<i4")) return false;
  head.remove_prefix(head.find('\n') + 1);
  const size_t cells = head.size() / sizeof(int32_t);
  size_t zero_pairs = 0;
  for (size_t cell = 0; cell + 1 < cells; ++cell) {
    int64_t pair = 0;
    std::memcpy(&pair, head.data() + cell * sizeof(int32_t), sizeof pair);
    if (pair == 0) ++zero_pairs;
  }
  return zero_pairs <= cells / 64;
}

bool StartsAsProfile(std::string_view head) {
  return StartsAsRows(head, {}) ||
         (head.starts_with("{\n  \"version\": ") && head.find("\"compiler\"") != kNotFound);
}

bool StartsAsReport(std::string_view head) {
  return head.starts_with("<!DOCTYPE html>") && head.find("<title>bitmaze profile<") != kNotFound;
}

bool StartsAsPicture(std::string_view head) {
  constexpr size_t kColourTypeAt = 25;
  constexpr char kHasPalette = 3;
  if (head.starts_with("\x89PNG"))
    return head.size() > kColourTypeAt && head[kColourTypeAt] == kHasPalette;
  if (head.starts_with("<svg xmlns=") || head.starts_with("\x1b[")) return true;
  const std::string_view line = FirstLineOf(head);
  const bool is_distances = line.find_first_not_of("0123456789#. ") == kNotFound &&
                            head.find_first_of("23456789#") != kNotFound;
  return is_distances ||
         (line.find_first_of(" ,{[\"01") == kNotFound && head.find_first_of("#.*") != kNotFound);
}

bool StartsAsGeneratedMazes(std::string_view head) {
  return StartsAsArrayOf(head, "|u1") || head.starts_with("{\"maze\":[\"") ||
         head.find_first_not_of("#.SEL\n") == kNotFound;
}

}  // namespace bitmaze
