#include "app/jobs/profile/table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "io/read/messages.h"
#include "io/write/csv.h"

namespace bitmaze {
namespace {

std::optional<double> Quotient(int64_t dividend, int64_t divisor, double factor = 1) {
  if (divisor == 0) return std::nullopt;
  return factor * static_cast<double>(dividend) / static_cast<double>(divisor);
}

std::string TextOrEmpty(std::optional<double> value) { return value ? RoundedText(*value) : ""; }

template <int kPercent>
std::string Percentile(const ProfileRow& row) {
  return row.mazes == 0 ? "" : Cat(row.times.Quantile(kPercent / 100.0));
}

template <int64_t Work::*kCounter>
std::string PerMaze(const ProfileRow& row) {
  return TextOrEmpty(Quotient(row.work.*kCounter, row.work_mazes));
}

// Printable leaves valid UTF-8 with no control character.
std::string QuotedForJson(std::string_view text) {
  return Cat("\"", absl::StrReplaceAll(Printable(text), {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
}

}  // namespace

std::span<const ProfileColumn> ProfileColumns() {
  using Row = const ProfileRow&;
  static constexpr std::array<ProfileColumn, 13> kColumns = {{
      {"kernel", true, [](Row row) { return Cat(row.kernel); }},
      {"size_class", true, [](Row row) { return SizeClassName(row.side); }},
      {"mazes", false, [](Row row) { return Cat(row.mazes); }},
      {"status", true,
       [](Row row) { return Cat(ProfileRow::kStatusNames[static_cast<int>(row.status)]); }},
      {"median_ns", false, Percentile<50>},
      {"mad_ns", false,
       [](Row row) { return row.mazes == 0 ? "" : Cat(row.times.MedianAbsoluteDeviation()); }},
      {"p99_ns", false, Percentile<99>},
      {"mazes_per_s", false,
       [](Row row) { return TextOrEmpty(Quotient(row.mazes, row.total_ns, 1e9)); }},
      {"ns_per_cell", false, [](Row row) { return TextOrEmpty(NsPerCell(row)); }},
      {"speedup", false, [](Row row) { return TextOrEmpty(Speedup(row)); }},
      {"rounds_per_maze", false, PerMaze<&Work::rounds>},
      {"cells_per_maze", false, PerMaze<&Work::cells>},
      {"words_per_maze", false, PerMaze<&Work::words>},
  }};
  return kColumns;
}

std::string SizeClassName(int64_t side) { return Cat("<=", side, "x", side); }

std::optional<double> NsPerCell(const ProfileRow& row) { return Quotient(row.total_ns, row.cells); }

std::optional<double> Speedup(const ProfileRow& row) {
  return Quotient(row.baseline_ns, row.shared_ns);
}

std::string RoundedText(double value) {
  if (value == 0) return "0";
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(value))));
  return absl::StrFormat("%.*f", decimals, value);
}

std::string ProfileCsv(const Profile& profile) {
  std::string text;
  for (const ProfileColumn& column : ProfileColumns()) text += Cat(column.name, ",");
  text.back() = '\n';
  for (const ProfileRow& row : profile.rows) {
    for (const ProfileColumn& column : ProfileColumns()) text += Cat(column.value(row), ",");
    text.back() = '\n';
  }
  return text;
}

std::string ProfileJson(const Profile& profile) {
  std::vector<std::string> inputs;
  inputs.reserve(profile.inputs.size());
  for (const std::string& input : profile.inputs) inputs.push_back(QuotedForJson(input));
  std::string text = "{\n";
  const auto add = [&](std::string_view key, const auto& value) {
    text += Cat("  \"", key, "\": ", value, ",\n");
  };
  add("version", QuotedForJson(profile.version));
  add("cpu", QuotedForJson(profile.cpu));
  add("simd", QuotedForJson(profile.simd));
  add("compiler", QuotedForJson(profile.compiler));
  add("inputs", Cat("[", absl::StrJoin(inputs, ", "), "]"));
  add("repeats", profile.options.repeats);
  add("timeout_s", profile.options.timeout_seconds);
  add("baseline", QuotedForJson(profile.baseline));
  add("mazes", profile.mazes);
  add("mazes_left_out", profile.unreadable + profile.blocked + profile.other_rules);
  add("disagreements", profile.disagreements);
  add("interrupted_share", RoundedText(profile.interrupted_share));

  text += "  \"rows\": [";
  for (const ProfileRow& row : profile.rows) {
    std::vector<std::string> fields;
    for (const ProfileColumn& column : ProfileColumns()) {
      std::string value = column.value(row);
      if (column.is_text) value = QuotedForJson(value);
      fields.push_back(Cat("\"", column.name, "\": ", value.empty() ? "null" : value));
    }
    text +=
        Cat(&row == profile.rows.data() ? "" : ",", "\n    {", absl::StrJoin(fields, ", "), "}");
  }
  return text + "\n  ]\n}\n";
}

std::string ProfileSummary(const Profile& profile) {
  const size_t kernels = profile.options.kernels.size();
  std::string text = Cat(profile.mazes, profile.mazes == 1 ? " maze, " : " mazes, ", kernels,
                         kernels == 1 ? " kernel, " : " kernels, ", profile.disagreements,
                         profile.disagreements == 1 ? " disagreement" : " disagreements", "; ",
                         Printable(profile.cpu), ", ", profile.simd, ", ", profile.compiler, "\n");
  if (const std::string left_out = LeftOutText(profile); !left_out.empty()) {
    text += Cat("left out: ", left_out, "\n");
  }
  for (const RowsOfClass rows : SplitByClass(profile)) {
    const int64_t mazes = MazesIn(rows);
    const ProfileRow* best = nullptr;  // Of those that solved every maze.
    std::vector<std::string> late;
    for (const ProfileRow& row : rows) {
      if (row.status == ProfileRow::Status::kTimeout) late.push_back(Cat(row.kernel));
      if (row.status != ProfileRow::Status::kOk || row.mazes < mazes) continue;
      if (best == nullptr || row.total_ns < best->total_ns) best = &row;
    }
    const std::string size_class = SizeClassName(rows[0].side);
    if (best != nullptr && best->kernel != profile.baseline && Speedup(*best)) {
      text += Cat(size_class, ": ", best->kernel, " is fastest, at ", RoundedText(*Speedup(*best)),
                  " times the speed of ", profile.baseline, "\n");
    } else if (best != nullptr && kernels > 1) {
      text += Cat(size_class, ": ", best->kernel, " is fastest\n");
    }
    if (!late.empty()) {
      text +=
          Cat(size_class, ": ", absl::StrJoin(late, ", "), " ran out of time; raise --timeout\n");
    }
  }
  if (const std::string busy = BusyWarning(profile); !busy.empty()) {
    text += Cat("warning: ", busy, "\n");
  }
  return text;
}

std::string KernelsCsv() {
  TextBuffer out;
  out.Append("kernel,accepts,summary\n");
  for (const Kernel& kernel : Kernels()) {
    out.Append(Cat(kernel.name, ","));
    AppendCsvText(kernel.accepts_text, /*raw=*/true, out);
    out.Append(',');
    AppendCsvText(kernel.summary, /*raw=*/true, out);
    out.Append('\n');
  }
  return std::string(out.view());
}

}  // namespace bitmaze
