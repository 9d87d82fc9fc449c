#include "app/jobs/profile/report.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "app/jobs/profile/charts.h"
#include "app/jobs/profile/table.h"
#include "engine/cat.h"
#include "io/write/markup.h"

namespace bitmaze {
namespace {

constexpr std::string_view kReportHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>bitmaze profile</title>
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1d2330; --faint: #636d7e;
  --line: #e1e5eb; --warning: #c22f2f }
@media (prefers-color-scheme: dark) { :root { --page: #14171d; --card: #1d212a; --ink: #e6e9ef;
  --faint: #98a2b3; --line: #323846; --warning: #ff8a80 } }
body { max-width: 1120px; margin: 0 auto; padding: 16px 20px 48px; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
h1 { font-size: 28px; margin: 16px 0 4px }
h2 { font-size: 19px; margin: 32px 0 2px }
h3 { font-size: 14px; margin: 0 0 8px }
h3 span, p, dt, th { color: var(--faint); font-weight: normal }
p { margin: 0 0 12px; overflow-wrap: anywhere }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px;
  padding: 14px 16px; overflow-x: auto }
.panels { display: grid; gap: 14px;
  grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)) }
dl + p { margin-top: 12px }
dl { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 0 }
dt { font-size: 13px }
dd { margin: 0; font-weight: 600 }
svg { display: block; width: 100%; min-width: 400px; font-size: 12px }
.wide svg { min-width: 760px }
text { fill: var(--ink) }
polyline { fill: none; stroke-width: 2 }
.faint { fill: var(--faint) }
.middle { text-anchor: middle }
.end { text-anchor: end }
.name { font-weight: 600; font-size: 13px }
.grid { stroke: var(--line) }
.leader { fill: none; stroke-dasharray: 1 4 }
.median { stroke: var(--ink); stroke-width: 2 }
.warning { color: var(--warning); fill: var(--warning); font-weight: 600 }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 8px; text-align: right; vertical-align: bottom }
td { white-space: nowrap }
tbody { border-top: 1px solid var(--line) }
.text { text-align: left }
</style>
</head>
<body>
<h1>bitmaze profile</h1>
)";

std::string FactsSection(const Profile& profile) {
  constexpr size_t kMostNamed = 8;
  const size_t named = std::min(profile.inputs.size(), kMostNamed);
  std::string inputs = absl::StrJoin(profile.inputs.data(), profile.inputs.data() + named, ", ");
  if (named < profile.inputs.size()) inputs += Cat(" and ", profile.inputs.size() - named, " more");
  const std::string left_out = LeftOutText(profile);
  std::string html =
      Cat("<p>", MarkupText(inputs), left_out.empty() ? "" : ". Left out: ", left_out,
          "</p>\n<dl class=\"card\">\n");
  const auto add = [&](std::string_view term, std::string_view text, bool warning = false) {
    html += Cat("<div><dt>", term, warning ? "</dt><dd class=\"warning\">" : "</dt><dd>",
                MarkupText(text), "</dd></div>\n");
  };
  add("Mazes", Cat(profile.mazes));
  add("Disagreements", profile.disagreements == 0 ? "none" : Cat(profile.disagreements),
      profile.disagreements > 0);
  add("Repeats", Cat(profile.options.repeats));
  add("Time-out", Cat(profile.options.timeout_seconds, " s"));
  add("CPU", profile.cpu);
  add("SIMD target", profile.simd);
  add("Compiler", profile.compiler);
  add("Version", profile.version);
  return html + "</dl>\n";
}

std::string PanelsOf(const Profile& profile, std::string (*chart)(RowsOfClass)) {
  std::string html = "<div class=\"panels\">\n";
  for (const RowsOfClass rows : SplitByClass(profile)) {
    const int64_t mazes = MazesIn(rows);
    html +=
        Cat("<div class=\"card\"><h3>Up to ", rows[0].side, "×", rows[0].side, " cells <span>· ",
            mazes, mazes == 1 ? " maze" : " mazes", "</span></h3>\n", chart(rows), "</div>\n");
  }
  return html + "</div>\n";
}

std::string TableOf(const Profile& profile) {
  Arena arena;
  std::string html = "<div class=\"card\"><table>\n<thead><tr>";
  for (const Column<ProfileLine>& column : ProfileColumns()) {
    html += Cat(column.type == ColumnType::kWord ? "<th class=\"text\">" : "<th>",
                absl::StrReplaceAll(ToAbsl(column.name), {{"_per_s", "/s"}, {"_", " "}}), "</th>");
  }
  html += "</tr></thead>\n";
  for (const RowsOfClass rows : SplitByClass(profile)) {
    html += "<tbody>\n";
    for (const ProfileRow& row : rows) {
      html += row.status > ProfileRow::Status::kOk ? "<tr class=\"warning\">" : "<tr>";
      for (const Column<ProfileLine>& column : ProfileColumns()) {
        const Value field = column.get({row, arena});
        html += Cat(column.type == ColumnType::kWord ? "<td class=\"text\">" : "<td>",
                    field.is_integer() ? Cat(field.integer()) : MarkupText(field.text()), "</td>");
      }
      html += "</tr>\n";
    }
    html += "</tbody>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace

std::string ProfileReport(const Profile& profile) {
  std::string html = Cat(kReportHead, FactsSection(profile));
  if (const std::string busy = BusyWarning(profile); !busy.empty()) {
    html += Cat("<p class=\"warning\">Warning: ", busy, ".</p>\n");
  }
  const auto section = [&](std::string_view title, std::string_view lead, std::string_view body) {
    html += Cat("<h2>", title, "</h2>\n<p>", lead, "</p>\n", body);
  };
  if (!profile.rows.empty()) {
    section("Time by size",
            "Time per cell of the grid, on one thread, in each size class. Lower is faster; every "
            "scale on this page is logarithmic.",
            Cat("<div class=\"card wide\">", TimeBySizeChart(profile), "</div>\n"));
    section("Speed-up by kernel",
            Cat("The time of <b>", MarkupText(profile.baseline),
                "</b> over the kernel's own, on the mazes that both solved. A * marks a kernel "
                "that solved only some of the class."),
            PanelsOf(profile, SpeedupChart));
    section("Latency distribution",
            "Time per maze, from the 1st to the 99th percentile. The tick and the figure are the "
            "median. Mazes that are timed together share their time.",
            PanelsOf(profile, LatencyChart));
    section("All figures", "The same rows as in the CSV.", TableOf(profile));
  }
  return html + "</body>\n</html>\n";
}

}  // namespace bitmaze
