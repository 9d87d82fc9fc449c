#include "app/jobs/profile/table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/read/messages.h"
#include "io/write/escapes.h"

namespace bitmaze {
namespace {

std::optional<double> Quotient(int64_t dividend, int64_t divisor, double factor = 1) {
  if (divisor == 0) return std::nullopt;
  return factor * static_cast<double>(dividend) / static_cast<double>(divisor);
}

Value RoundedField(const ProfileLine& line, std::optional<double> value) {
  return value ? line.arena.Copy(RoundedText(*value)) : Value();
}

template <int kPercent>
Value Percentile(const ProfileLine& line) {
  return line.row.mazes == 0 ? Value() : line.row.times.Quantile(kPercent / 100.0);
}

template <int64_t Work::*kCounter>
Value PerMaze(const ProfileLine& line) {
  return RoundedField(line, Quotient(line.row.work.*kCounter, line.row.work_mazes));
}

std::string QuotedForJson(std::string_view text) {
  TextBuffer out;
  AppendJsonText(text, out);
  return std::string(out.view());
}

std::string LinesOf(const Profile& profile, const TextRows& rows) {
  Arena arena;
  std::vector<ProfileLine> lines;
  lines.reserve(profile.rows.size());
  for (const ProfileRow& row : profile.rows) lines.push_back({row, arena});
  return rows.Lines<ProfileLine>(ChooseColumns(ProfileColumns(), "", false), lines);
}

}  // namespace

std::span<const Column<ProfileLine>> ProfileColumns() {
  using enum ColumnType;
  using Line = const ProfileLine&;
  static constexpr Column<ProfileLine> kColumns[] = {
      {"kernel", kWord, [](Line line) { return Value(line.row.kernel); }},
      {"size_class", kWord,
       [](Line line) { return Value(line.arena.Copy(SizeClassName(line.row.side))); }},
      {"mazes", kInteger, [](Line line) { return Value(line.row.mazes); }},
      {"status", kWord,
       [](Line line) {
         return Value(ProfileRow::kStatusNames[static_cast<int>(line.row.status)]);
       }},
      {"median_ns", kInteger, Percentile<50>},
      {"mad_ns", kInteger,
       [](Line line) {
         return line.row.mazes == 0 ? Value() : line.row.times.MedianAbsoluteDeviation();
       }},
      {"p99_ns", kInteger, Percentile<99>},
      {"mazes_per_s", kDecimal,
       [](Line line) {
         return RoundedField(line, Quotient(line.row.mazes, line.row.total_ns, 1e9));
       }},
      {"ns_per_cell", kDecimal, [](Line line) { return RoundedField(line, NsPerCell(line.row)); }},
      {"speedup", kDecimal, [](Line line) { return RoundedField(line, Speedup(line.row)); }},
      {"rounds_per_maze", kDecimal, PerMaze<&Work::rounds>},
      {"cells_per_maze", kDecimal, PerMaze<&Work::cells>},
      {"words_per_maze", kDecimal, PerMaze<&Work::words>},
  };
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

std::string ProfileTable(const Profile& profile, const TextRows& rows) {
  return rows.Header() + LinesOf(profile, rows);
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

  const std::string lines =
      LinesOf(profile, {HeadingsOf(ProfileColumns()), "", {.format = "jsonl"}});
  return Cat(text, "  \"rows\": [\n    ",
             absl::StrJoin(absl::StrSplit(lines, '\n', absl::SkipEmpty()), ",\n    "),
             "\n  ]\n}\n");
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
  out.Append(
      "kernel,accepts,summary,moves_4,moves_8,moves_8_strict,moves_octile,break,break_with_8,"
      "keys\n");
  for (const Kernel& kernel : Kernels()) {
    out.Append(Cat(kernel.name, ","));
    AppendCsvText(kernel.accepts_text, /*raw=*/true, out);
    out.Append(',');
    AppendCsvText(kernel.summary, /*raw=*/true, out);
    const Skills skills = kernel.skills;
    for (const Jobs jobs : {skills.four, skills.eight, skills.eight_strict, skills.octile,
                            skills.breaks, skills.diagonal_breaks, skills.keys}) {
      out.Append(Cat(",", NamesOf(jobs)));
    }
    out.Append('\n');
  }
  return std::string(out.view());
}

}  // namespace bitmaze
