#include "app/jobs/profile/report.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "app/jobs/profile/chart_parts.h"
#include "app/jobs/profile/charts.h"
#include "app/jobs/profile/maze_charts.h"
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
.unity { stroke: var(--faint); stroke-dasharray: 4 3 }
.frontier { stroke: var(--ink); stroke-width: 1.5; stroke-linejoin: round }
.dots { stroke-width: 5; stroke-linecap: round; opacity: .6 }
.key { margin-left: 10px; white-space: nowrap }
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
  add("Job", ContestText(profile.options.contest));
  add("Mazes", Cat(profile.mazes));
  add("Disagreements", profile.disagreements == 0 ? "none" : Cat(profile.disagreements),
      profile.disagreements > 0);
  add("Repeats", Cat(profile.options.repeats, profile.options.more_repeats > 0 ? " or more" : ""));
  add("Time-out", Cat(profile.options.timeout_seconds, " s"));
  add("CPU", profile.cpu);
  add("SIMD target", profile.simd);
  add("Hardware counters",
      HasHardwareCounts(profile) ? "in the table" : "not given by this system");
  add("Compiler", profile.compiler);
  add("Version", profile.version);
  return html + "</dl>\n";
}

// For each group, a card for each of the charts.
std::string PanelsOf(const Profile& profile,
                     const std::vector<std::function<std::string(RowsOfGroup)>>& charts) {
  constexpr size_t kMostGroups = 24;
  const std::vector<RowsOfGroup> groups = SplitByGroup(profile);
  std::string html = "<div class=\"panels\">\n";
  for (const RowsOfGroup rows : std::span(groups).first(std::min(groups.size(), kMostGroups))) {
    const int64_t mazes = MazesIn(rows);
    const std::string name = profile.groups_by_source
                                 ? MarkupText(profile.groups.at(rows[0].group).name)
                                 : Cat("Up to ", rows[0].side, "×", rows[0].side, " cells");
    for (const auto& chart : charts) {
      html += Cat("<div class=\"card\"><h3>", name, " <span>· ", mazes,
                  mazes == 1 ? " maze" : " mazes", "</span></h3>\n", chart(rows), "</div>\n");
    }
  }
  return Cat(html, "</div>\n",
             groups.size() > kMostGroups ? "<p>The table has the other groups.</p>\n" : "");
}

// More than a few colours of dots cannot be told apart, so it takes the kernels whose speed-up
// differs most from maze to maze.
std::string FeatureSection(const Profile& profile) {
  constexpr size_t kMostKernels = 5;
  std::vector<std::pair<double, size_t>> spreads;
  for (size_t kernel = 0; kernel < profile.options.kernels.size(); ++kernel) {
    std::vector<double> speedups;
    for (const auto& [number, group] : profile.groups) {
      for (const MazeSample& maze : group.samples) {
        const std::vector<int64_t>& ns = maze.median_ns;
        if (ns[kernel] > 0 && ns[profile.baseline] > 0)
          speedups.push_back(static_cast<double>(ns[profile.baseline]) /
                             static_cast<double>(ns[kernel]));
      }
    }
    std::ranges::sort(speedups);
    const size_t tenth = speedups.size() / 10;
    if (kernel != profile.baseline && !speedups.empty())
      spreads.emplace_back(speedups[tenth] / speedups.rbegin()[static_cast<ptrdiff_t>(tenth)],
                           kernel);
  }
  std::ranges::sort(spreads);
  std::vector<size_t> kernels;
  std::string html = Cat(
      "<p>A dot is one maze of a sample.",
      spreads.size() > kMostKernels ? " These are the kernels that depend most on the maze:" : "");
  for (const auto& [spread, kernel] :
       std::span(spreads).first(std::min(spreads.size(), kMostKernels))) {
    kernels.push_back(kernel);
    html += Cat(" <b class=\"key\" style=\"color:", KernelColour(kernel), "\">● ",
                MarkupText(profile.options.kernels[kernel]->name), "</b>");
  }
  if (kernels.empty()) return "";
  html += "</p>\n<div class=\"panels\">\n";
  for (const FeatureAxis& feature : FeatureAxes()) {
    html += Cat("<div class=\"card\"><h3>", feature.name, "</h3>\n",
                FeatureChart(profile, feature, kernels), "</div>\n");
  }
  return Cat("<h2>Speed-up against the mazes' features</h2>\n", html, "</div>\n");
}

// Without the columns that are empty throughout.
std::string TableOf(const Profile& profile) {
  Arena arena;
  Columns<ProfileLine> columns = ProfileColumns(!profile.changes.empty());
  std::erase_if(columns, [&](const Column<ProfileLine>& column) {
    const auto is_null = [&](const ProfileRow& row) {
      return column.get({profile, row, arena}).is_null();
    };
    return column.name == "mazes_hash" ||
           column.name == (profile.groups_by_source ? "size_class" : "group") ||
           std::ranges::all_of(profile.rows, is_null);
  });
  std::stable_partition(columns.begin(), columns.end(),
                        [](const Column<ProfileLine>& column) { return column.name == "group"; });
  const auto is_text = [](const Column<ProfileLine>& column) {
    return column.type == ColumnType::kWord || column.type == ColumnType::kText;
  };
  std::string html = "<div class=\"card\"><table>\n<thead><tr>";
  for (const Column<ProfileLine>& column : columns) {
    html += Cat(is_text(column) ? "<th class=\"text\">" : "<th>",
                absl::StrReplaceAll(ToAbsl(column.name), {{"_per_s", "/s"}, {"_", " "}}), "</th>");
  }
  html += "</tr></thead>\n";
  for (const RowsOfGroup rows : SplitByGroup(profile)) {
    html += "<tbody>\n";
    for (const ProfileRow& row : rows) {
      html += row.status > ProfileRow::Status::kOk ? "<tr class=\"warning\">" : "<tr>";
      for (const Column<ProfileLine>& column : columns) {
        const Value field = column.get({profile, row, arena});
        html += Cat(is_text(column) ? "<td class=\"text\">" : "<td>",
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
    section(profile.groups_by_source ? "Time by source" : "Time by size",
            "Time per cell of the grid, on one thread. Lower is faster. Every scale but the "
            "frontier's is logarithmic.",
            Cat("<div class=\"card wide\">", TimeByGroupChart(profile), "</div>\n"));
    section("Speed-up by kernel, beside its work",
            Cat("The time of <b>", MarkupText(profile.baseline_name()),
                "</b> over the kernel's own, on the mazes that both solved. Its work is the cells "
                "that it takes from a queue and the "
                "words that it sweeps, for one maze. A * marks a kernel that solved only some of "
                "the group."),
            PanelsOf(profile, {SpeedupChart, WorkChart}));
    section("Frontier by level",
            "The cells at each distance from the start, in three mazes of each group. A wide "
            "frontier suits a bitset, and a thin one a queue.",
            PanelsOf(profile, {[&](RowsOfGroup rows) {
                       return FrontierChart(profile.groups.at(rows[0].group));
                     }}));
    html += FeatureSection(profile);
    section("Latency distribution",
            "Time per maze, from the 1st to the 99th percentile. The tick and the figure are the "
            "median. Mazes that are timed together share their time.",
            PanelsOf(profile, {LatencyChart}));
    section("All figures", "The same rows as in the CSV.", TableOf(profile));
  }
  return html + "</body>\n</html>\n";
}

}  // namespace bitmaze
