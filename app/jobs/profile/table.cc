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

template <size_t kCounter>
Value CountPerMaze(const ProfileLine& line) {
  return RoundedField(line, Quotient(line.row.counts[kCounter], line.row.counted_mazes));
}

const std::optional<Change>& ChangeIn(const ProfileLine& line) {
  return line.profile.changes[&line.row - line.profile.rows.data()];
}

template <double Change::*kPart>
Value ChangePart(const ProfileLine& line) {
  const std::optional<Change>& change = ChangeIn(line);
  return change ? line.arena.Copy(absl::StrFormat("%.1f", (*change).*kPart)) : Value();
}

std::string ChangeLines(const Profile& profile) {
  std::string text;
  int64_t compared = 0;
  for (size_t i = 0; i < profile.changes.size(); ++i) {
    const std::optional<Change>& change = profile.changes[i];
    compared += change ? 1 : 0;
    if (!change || change->verdict() == "same") continue;
    text += Cat(Printable(profile.groups.at(profile.rows[i].group).name), ": ",
                profile.rows[i].kernel, " is ", change->verdict(),
                absl::StrFormat("; its time changed by %+.0f%% (%+.0f%% to %+.0f%%)\n",
                                change->percent, change->low, change->high));
  }
  return text.empty() && !profile.changes.empty()
             ? Cat("no change beyond the noise, in ", compared, compared == 1 ? " row" : " rows",
                   " that both runs have\n")
             : text;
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
  for (const ProfileRow& row : profile.rows) lines.push_back({profile, row, arena});
  return rows.Lines<ProfileLine>(ProfileColumns(!profile.changes.empty()), lines);
}

}  // namespace

Columns<ProfileLine> ProfileColumns(bool with_changes) {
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
      {"mazes_per_s", kReal,
       [](Line line) {
         return RoundedField(line, Quotient(line.row.mazes, line.row.total_ns, 1e9));
       }},
      {"ns_per_cell", kReal, [](Line line) { return RoundedField(line, NsPerCell(line.row)); }},
      {"speedup", kReal, [](Line line) { return RoundedField(line, Speedup(line.row)); }},
      {"rounds_per_maze", kReal, PerMaze<&Work::rounds>},
      {"cells_per_maze", kReal, PerMaze<&Work::cells>},
      {"words_per_maze", kReal, PerMaze<&Work::words>},
      {"group", kText,
       [](Line line) {
         return Value(std::string_view(line.profile.groups.at(line.row.group).name));
       }},
      {"mazes_hash", kWord,
       [](Line line) {
         return Value(line.arena.Copy(HashText(line.profile.groups.at(line.row.group).hash)));
       }},
      {"best_ns", kReal,
       [](Line line) {
         return line.row.best_ns[0] == 0
                    ? Value()
                    : RoundedField(line, Quotient(line.row.best_ns[0], line.row.mazes));
       }},
      {"best_speedup", kReal,
       [](Line line) {
         return RoundedField(line, Quotient(line.row.best_ns[1], line.row.best_ns[0]));
       }},
      {"noise", kReal, [](Line line) { return RoundedField(line, line.row.Noise()); }},
      {"cycles_per_maze", kReal, CountPerMaze<0>},
      {"instructions_per_maze", kReal, CountPerMaze<1>},
      {"branch_misses_per_maze", kReal, CountPerMaze<2>},
      {"cache_misses_per_maze", kReal, CountPerMaze<3>},
      {"change", kWord,
       [](Line line) {
         const auto& change = ChangeIn(line);
         return change ? change->verdict() : Value();
       },
       Listed::kOnRequest},
      {"change_percent", kReal, ChangePart<&Change::percent>, Listed::kOnRequest},
      {"change_low", kReal, ChangePart<&Change::low>, Listed::kOnRequest},
      {"change_high", kReal, ChangePart<&Change::high>, Listed::kOnRequest},
  };
  if (with_changes) return {std::begin(kColumns), std::end(kColumns)};
  return ChooseColumns<ProfileLine>(kColumns, "", false);
}

std::optional<double> NsPerCell(const ProfileRow& row) { return Quotient(row.total_ns, row.cells); }

std::optional<double> Speedup(const ProfileRow& row) {
  return Quotient(row.baseline_ns, row.shared_ns);
}

std::string RoundedText(double value) {
  if (value <= 0) return "0";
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
  add("job", QuotedForJson(ContestText(profile.options.contest)));
  add("baseline", QuotedForJson(profile.baseline_name()));
  add("mazes", profile.mazes);
  add("mazes_left_out", profile.unreadable + profile.blocked + profile.other_rules);
  add("disagreements", profile.disagreements);
  add("interrupted_share", RoundedText(profile.interrupted_share));

  const std::string lines = LinesOf(
      profile, {HeadingsOf(ProfileColumns(!profile.changes.empty())), "", {.format = "jsonl"}});
  return Cat(text, "  \"rows\": [\n    ",
             absl::StrJoin(absl::StrSplit(lines, '\n', absl::SkipEmpty()), ",\n    "),
             "\n  ]\n}\n");
}

Table ProfileToTable(JobSpec& spec) {
  ProfilePlan plan;
  std::vector<std::string_view> reading;
  for (const Option& option : SettingsOptions(spec.settings)) reading.push_back(option.name);
  spec.Apply(plan.options(), reading);
  plan.Settle(spec.settings);
  const Columns<ProfileLine> columns = ProfileColumns(plan.earlier.has_value());
  const std::vector<Heading> headings = HeadingsOf(columns);
  Table table(headings);
  const Profile profile =
      ProfileInputs(spec, plan, {.complain = [&](std::string_view line) { table.errors += line; }});
  Batch batch;
  RowOutput<ProfileLine> output(columns, Table::NewWriter(headings));
  output.Begin(batch);
  for (const ProfileRow& row : profile.rows) output.Write({profile, row, batch.arena});
  table.Take(batch);
  return table;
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
  for (const RowsOfGroup rows : SplitByGroup(profile)) {
    const int64_t mazes = MazesIn(rows);
    const ProfileRow* best = nullptr;  // Of those that solved every maze.
    std::vector<std::string> late;
    for (const ProfileRow& row : rows) {
      if (row.status == ProfileRow::Status::kTimeout) late.push_back(Cat(row.kernel));
      if (row.status != ProfileRow::Status::kOk || row.mazes < mazes) continue;
      if (best == nullptr || row.total_ns < best->total_ns) best = &row;
    }
    const std::string group = Printable(profile.groups.at(rows[0].group).name);
    if (best != nullptr && best->kernel != profile.baseline_name() && Speedup(*best)) {
      text += Cat(group, ": ", best->kernel, " is fastest, at ", RoundedText(*Speedup(*best)),
                  " times the speed of ", profile.baseline_name(), "\n");
    } else if (best != nullptr && kernels > 1) {
      text += Cat(group, ": ", best->kernel, " is fastest\n");
    }
    if (!late.empty()) {
      text += Cat(group, ": ", absl::StrJoin(late, ", "), " ran out of time; raise --timeout\n");
    }
  }
  text += ChangeLines(profile);
  if (!profile.rows.empty() && !HasHardwareCounts(profile))
    text += "this system gives no hardware counters, so their columns are empty\n";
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
