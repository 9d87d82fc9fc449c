#include "io/write/summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "engine/grading/grade.h"
#include "engine/search/simd.h"
#include "io/read/messages.h"
#include "io/write/breakdown.h"
#include "io/write/escapes.h"

namespace bitmaze {
namespace {

// Raised when a key of --stats goes or changes its meaning.
constexpr int kStatsVersion = 1;

using NamedTime = std::pair<std::string_view, int64_t>;

std::array<NamedTime, 6> SolveTimes(const Histogram& times) {
  return {{{"min", times.count == 0 ? 0 : times.min},
           {"mean", times.sum / std::max<int64_t>(times.count, 1)},
           {"median", times.Quantile(0.5)},
           {"p90", times.Quantile(0.9)},
           {"p99", times.Quantile(0.99)},
           {"max", times.max}}};
}

std::array<NamedTime, 5> StageTimes(const Statistics& statistics) {
  return {{{"read", statistics.read_ns},
           {"parse", statistics.parse_ns},
           {"solve", statistics.solve_ns},
           {"format", statistics.format_ns},
           {"write", statistics.write_ns}}};
}

double PerSecond(int64_t amount, const RunSummary& summary) {
  return static_cast<double>(amount) * 1e9 /
         static_cast<double>(std::max<int64_t>(summary.wall_ns, 1));
}

std::string ThreeDigits(double value) {
  if (value >= 99.95) return GroupedDigits(std::llround(value));
  return absl::StrFormat("%.*f", value >= 9.995 ? 1 : 2, value);
}

std::string Counted(int64_t count, std::string_view noun) {
  return Cat(GroupedDigits(count), " ", noun, count == 1 ? "" : "s");
}

std::string TimesText(std::span<const NamedTime> times) {
  return absl::StrJoin(times, ", ", [](std::string* out, const NamedTime& time) {
    *out += Cat(time.first, " ", DurationText(time.second));
  });
}

std::string StatusLine(const Statistics& statistics) {
  std::string line = Counted(statistics.records(), "maze");
  const char* separator = ": ";
  for (size_t i = 0; i < kStatusNames.size(); ++i) {
    if (statistics.by_status[i] == 0) continue;
    line += Cat(std::exchange(separator, ", "), GroupedDigits(statistics.by_status[i]), " ",
                kStatusNames[i]);
  }
  return line + "\n";
}

std::string TallyLines(const RunSummary& summary) {
  const Statistics& statistics = summary.statistics;
  std::string line =
      summary.tallies_are_shares ? SharesText(statistics.tallies, summary.tally_names) : "";
  for (size_t i = 0; !summary.tallies_are_shares && i < summary.tally_names.size(); ++i) {
    line +=
        Cat(i == 0 ? "" : ", ", GroupedDigits(statistics.tallies[i]), " ", summary.tally_names[i]);
  }
  return Cat(line, line.empty() ? "" : "\n", BreakdownText(statistics, summary.tally_names));
}

struct StatsField {
  std::string key;
  std::string value;
  bool is_text = false;
};

std::vector<StatsField> TotalsFields(const Statistics& statistics) {
  std::vector<StatsField> fields = {{"version", Cat(kStatsVersion)},
                                    {"mazes", Cat(statistics.records())}};
  for (size_t i = 0; i < kStatusNames.size(); ++i) {
    fields.push_back({Cat(kStatusNames[i]), Cat(statistics.by_status[i])});
  }
  fields.push_back({"input_bytes", Cat(statistics.bytes)});
  for (const auto& [name, time] : SolveTimes(statistics.solve_times)) {
    fields.push_back({Cat("solve_", name, "_ns"), Cat(time)});
  }
  for (const auto& [name, time] : StageTimes(statistics)) {
    fields.push_back({Cat(name, "_ns"), Cat(time)});
  }
  fields.push_back({"serial_ns", Cat(statistics.serial_ns)});
  for (const auto& [k, chance] : PassAtK(statistics)) {
    fields.push_back({Cat("pass_at_", k), absl::StrFormat("%.6f", chance)});
  }
  if (!statistics.groups.empty())
    fields.push_back({"groups", GroupsJson(statistics, kVerdictNames)});
  return fields;
}

std::vector<StatsField> RunFields(const RunSummary& summary) {
  const Statistics& statistics = summary.statistics;
  std::vector<StatsField> fields = TotalsFields(statistics);
  fields.insert(fields.end(),
                {{"wall_ns", Cat(summary.wall_ns)},
                 {"mazes_per_s", absl::StrFormat("%.3f", PerSecond(statistics.records(), summary))},
                 {"mb_per_s", absl::StrFormat("%.3f", PerSecond(statistics.bytes, summary) / 1e6)},
                 {"threads", Cat(summary.threads)},
                 {"simd", SimdTarget(), true},
                 {"command", Cat(summary.command), true},
                 {"formats", Printable(absl::StrJoin(summary.formats, "; ")), true},
                 {"skipped_files", Cat(summary.skipped_files)},
                 {"finished", summary.finished ? "true" : "false"}});
  for (size_t i = 0; i < summary.tally_names.size(); ++i) {
    std::string key = Cat(summary.tallies_are_shares ? "verdict_" : "", summary.tally_names[i]);
    std::replace_if(
        key.begin(), key.end(), [](char c) { return !absl::ascii_isalnum(c); }, '_');
    fields.push_back({key, Cat(statistics.tallies[i])});
  }
  return fields;
}

// The text has no control characters.
std::string JsonOfFields(const std::vector<StatsField>& fields) {
  const auto append = [](std::string* out, const StatsField& field) {
    const char* const quote = field.is_text ? "\"" : "";
    *out += Cat("  \"", field.key, "\": ", quote,
                field.is_text ? absl::StrReplaceAll(field.value, {{"\\", "\\\\"}, {"\"", "\\\""}})
                              : field.value,
                quote);
  };
  return Cat("{\n", absl::StrJoin(fields, ",\n", append), "\n}\n");
}

}  // namespace

std::string GroupedDigits(int64_t number) {
  if (number < 1000) return Cat(number);
  return Cat(GroupedDigits(number / 1000), ",", absl::Dec(number % 1000, absl::kZeroPad3));
}

std::string DurationText(int64_t nanoseconds) {
  if (nanoseconds < 1000) return Cat(nanoseconds, " ns");
  auto value = static_cast<double>(nanoseconds) / 1000;
  for (const char* unit : {" us", " ms"}) {
    if (value < 999.5) return ThreeDigits(value) + unit;
    value /= 1000;
  }
  return ThreeDigits(value) + " s";
}

std::string SummaryText(const RunSummary& summary) {
  const Statistics& statistics = summary.statistics;
  std::string text = StatusLine(statistics) + TallyLines(summary);
  for (const std::string& format : summary.formats)
    text += Cat("input   ", Printable(format), "\n");
  if (!summary.graded_field.empty()) text += Cat("field   ", Printable(summary.graded_field), "\n");
  if (summary.skipped_files > 0) {
    text += Cat("input   ", Counted(summary.skipped_files, "file"), " skipped\n");
  }
  text += Cat("wall    ", DurationText(summary.wall_ns), ", ",
              ThreeDigits(PerSecond(statistics.records(), summary)), " mazes/s, ",
              ThreeDigits(PerSecond(statistics.bytes, summary) / 1e6), " MB/s, ",
              Counted(summary.threads, "thread"), ", ", SimdTarget(), "\n");
  if (statistics.solve_times.count > 0) {
    text += Cat("solve   ", TimesText(SolveTimes(statistics.solve_times)), "\n");
  }
  text += Cat("stages  ", TimesText(StageTimes(statistics)), "\n");
  if (const int64_t blocked = statistics.blocked_digit_mazes; blocked > 0) {
    text += Cat("note: ", Counted(blocked, "maze"), " of digits ", blocked == 1 ? "has" : "have",
                " an end on a wall. 1 was read as the wall; if 1 is open, add --wall 0\n");
  }
  return text;
}

std::string StatsJson(const RunSummary& summary) { return JsonOfFields(RunFields(summary)); }

std::string StatsJson(const Statistics& statistics) {
  return JsonOfFields(TotalsFields(statistics));
}

std::string StatsCsv(const RunSummary& summary) {
  std::string header;
  TextBuffer row;
  for (const StatsField& field : RunFields(summary)) {
    if (!header.empty()) {
      header += ',';
      row.Append(',');
    }
    header += field.key;
    AppendCsvText(field.value, false, row);
  }
  return Cat(header, "\n", row.view(), "\n");
}

}  // namespace bitmaze
