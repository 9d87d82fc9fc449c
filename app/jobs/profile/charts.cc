#include "app/jobs/profile/charts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "absl/strings/str_format.h"
#include "app/jobs/profile/chart_parts.h"
#include "app/jobs/profile/table.h"
#include "engine/cat.h"
#include "io/write/markup.h"

namespace bitmaze {
namespace {

using absl::StrAppendFormat;

// A panel has one lane for each kernel, with the names on the left and the axis below.
constexpr double kPanelWidth = 500;
constexpr double kPanelLeft = 104;
constexpr double kPanelRight = 430;
constexpr double kLaneHeight = 26;

std::string StatusText(const ProfileRow& row) {
  return Cat(ProfileRow::kStatusNames[static_cast<int>(row.status)]);
}

// Draws the axis and the names, and calls `draw(svg, row, y, colour)` for each measured lane.
template <class Draw>
std::string Panel(std::span<const ProfileRow> rows, const char* label, const LogAxis& axis,
                  std::string (*tick_label)(double), Draw draw) {
  std::vector<const ProfileRow*> lanes;
  for (const ProfileRow& row : rows) lanes.push_back(&row);
  std::stable_sort(lanes.begin(), lanes.end(), [](const ProfileRow* a, const ProfileRow* b) {
    return Speedup(*a) > Speedup(*b);
  });
  const double bottom = kLaneHeight * static_cast<double>(rows.size());
  std::string svg = OpenChart(kPanelWidth, bottom + 24, label);
  for (const double tick : axis.Ticks()) {
    AppendRule(svg, axis.At(tick), 0, axis.At(tick), bottom, "grid");
    AppendLabel(svg, axis.At(tick), bottom + 12, "faint middle", tick_label(tick));
  }
  double y = kLaneHeight / 2;
  for (const ProfileRow* row : lanes) {
    const bool partial = row->mazes > 0 && row->mazes < MazesIn(rows);
    AppendLabel(svg, kPanelLeft - 8, y, "end", Cat(row->kernel, partial ? "*" : ""));
    if (row->mazes == 0) {
      AppendLabel(svg, kPanelLeft + 6, y, "faint", StatusText(*row));
    } else {
      draw(svg, *row, y, KernelColour(row - rows.data()));
    }
    y += kLaneHeight;
  }
  return svg + "</svg>\n";
}

// The outline of a histogram of the times from the 1st to the 99th percentile.
std::string RidgePath(const TimeSample& times, const LogAxis& axis, double base) {
  constexpr double kBinWidth = 4;
  const int64_t low = times.Quantile(0.01);
  const int64_t high = times.Quantile(0.99);
  const double left = axis.At(static_cast<double>(low));
  const auto bin_of = [&](int64_t ns) {
    return static_cast<size_t>((axis.At(static_cast<double>(ns)) - left) / kBinWidth);
  };
  std::vector<double> bins(bin_of(high) + 1);
  for (const int64_t ns : times.values()) {
    if (ns >= low && ns <= high) ++bins[bin_of(ns)];
  }
  const double tallest = std::max(1.0, *std::max_element(bins.begin(), bins.end()));
  std::string path = absl::StrFormat("M%.1f %.1f", left - kBinWidth / 2, base);
  for (const double count : bins) {
    StrAppendFormat(&path, "V%.1fh%g", base - 1 - count / tallest * (kLaneHeight - 7), kBinWidth);
  }
  return absl::StrFormat("%sV%.1fz", path, base);
}

// The end of a file's name.
std::string ShortName(std::string_view name, size_t most_bytes) {
  name.remove_prefix(name.rfind('/') + 1);
  if (name.size() <= most_bytes) return std::string(name);
  name.remove_prefix(name.size() - most_bytes);
  while (!name.empty() && (name[0] & 0xC0) == 0x80) name.remove_prefix(1);
  return Cat("…", name);
}

double WorkPerMaze(const ProfileRow& row, int64_t units) {
  return static_cast<double>(units) / static_cast<double>(std::max<int64_t>(row.work_mazes, 1));
}

// The name at the end of a kernel's line.
struct LineEnd {
  double x, y;
  size_t kernel;
};

void AppendLineNames(std::string& svg, const Profile& profile, std::vector<LineEnd> ends, double x,
                     double bottom) {
  constexpr double kSpacing = 16;
  std::sort(ends.begin(), ends.end(), [](const LineEnd& a, const LineEnd& b) { return a.y < b.y; });
  double y = -kSpacing;
  auto left = static_cast<double>(ends.size());
  for (const LineEnd& end : ends) {
    y = std::max(y + kSpacing, std::min(end.y, bottom - kSpacing * --left));
    StrAppendFormat(&svg,
                    R"(<path d="M%.1f %.1fH%.1fL%.1f %.1f" class="leader" stroke="%s"/>)"
                    R"(<text x="%.1f" y="%.1f" class="name" style="fill:%s">%s</text>)",
                    end.x, end.y, x - 30, x - 6, y, KernelColour(end.kernel), x, y + 4,
                    KernelColour(end.kernel), MarkupText(profile.rows[end.kernel].kernel));
  }
}

}  // namespace

std::string TimeByGroupChart(const Profile& profile) {
  constexpr double kLeft = 70, kRight = 880, kTop = 10, kBottom = 350;
  const size_t kernels = profile.options.kernels.size();
  const size_t groups = profile.rows.size() / kernels;
  const auto x_of = [&](size_t group) {
    return std::lerp(kLeft, kRight,
                     (static_cast<double>(group) + 0.5) / static_cast<double>(groups));
  };
  LogAxis axis(kBottom, kTop);
  for (const ProfileRow& row : profile.rows) {
    if (const auto ns = NsPerCell(row)) axis.Hold(*ns);
  }

  std::string svg = OpenChart(1030, kBottom + 28, "Time per cell");
  for (const double tick : axis.Ticks()) {
    AppendRule(svg, kLeft, axis.At(tick), kRight, axis.At(tick), "grid");
    AppendLabel(svg, kLeft - 8, axis.At(tick), "faint end", TimeLabel(tick));
  }
  for (size_t group = 0; group < groups; ++group) {
    AppendLabel(
        svg, x_of(group), kBottom + 16, "faint middle",
        profile.groups_by_source
            ? ShortName(profile.groups.at(profile.rows[group * kernels].group).name, 120 / groups)
            : Cat("≤ ", profile.rows[group * kernels].side, "²"));
  }
  std::vector<LineEnd> ends;
  for (size_t kernel = 0; kernel < kernels; ++kernel) {
    std::string points, dots;
    LineEnd end = {0, 0, kernel};
    for (size_t group = 0; group < groups; ++group) {
      const ProfileRow& row = profile.rows[group * kernels + kernel];
      const auto ns = NsPerCell(row);
      if (!ns) continue;
      end = {x_of(group), axis.At(*ns), kernel};
      StrAppendFormat(&points, "%.1f,%.1f ", end.x, end.y);
      StrAppendFormat(&dots, R"(<circle cx="%.1f" cy="%.1f" r="4"><title>%s: %s</title></circle>)",
                      end.x, end.y, MarkupText(row.kernel), TimeLabel(*ns));
    }
    if (points.empty()) continue;
    StrAppendFormat(&svg, R"(<g fill="%1$s"><polyline points="%2$s" stroke="%1$s"/>%3$s</g>)",
                    KernelColour(kernel), points, dots);
    ends.push_back(end);
  }
  AppendLineNames(svg, profile, ends, kRight + 36, kBottom);
  return svg + "</svg>\n";
}

std::string SpeedupChart(std::span<const ProfileRow> rows) {
  LogAxis axis(kPanelLeft, kPanelRight);
  axis.Hold(1);
  axis.Hold(2);
  for (const ProfileRow& row : rows) axis.Hold(Speedup(row).value_or(1));
  const double unity = axis.At(1);
  return Panel(rows, "Speed-up by kernel", axis, FactorLabel,
               [&](std::string& svg, const ProfileRow& row, double y, const char* colour) {
                 const auto speedup = Speedup(row);
                 if (!speedup) {
                   AppendLabel(svg, unity + 6, y, "faint", "the baseline solved none of its mazes");
                   return;
                 }
                 const double x = axis.At(*speedup);
                 StrAppendFormat(
                     &svg, R"(<rect x="%.1f" y="%.1f" width="%.1f" height="16" rx="2" fill="%s"/>)",
                     std::min(x, unity) - 1, y - 8, std::abs(x - unity) + 2, colour);
                 const bool ok = row.status == ProfileRow::Status::kOk;
                 AppendLabel(svg, std::max(x, unity) + 6, y, ok ? "" : "warning",
                             Cat(RoundedText(*speedup), "× ", ok ? "" : StatusText(row)));
               });
}

std::string WorkChart(std::span<const ProfileRow> rows) {
  const auto units = [](const ProfileRow& row) {
    return WorkPerMaze(row, row.work.cells + row.work.words);
  };
  LogAxis axis(kPanelLeft, kPanelRight - 110);
  for (const ProfileRow& row : rows) {
    if (units(row) == 0) continue;
    axis.Hold(units(row));
    axis.Hold(units(row) / 3);
  }
  return Panel(rows, "Work by kernel", axis, CountLabel,
               [&](std::string& svg, const ProfileRow& row, double y, const char* colour) {
                 if (units(row) == 0)
                   return AppendLabel(svg, kPanelLeft + 6, y, "faint", "not counted");
                 const double x = axis.At(units(row));
                 StrAppendFormat(
                     &svg, R"(<rect x="%.1f" y="%.1f" width="%.1f" height="16" rx="2" fill="%s"/>)",
                     kPanelLeft, y - 8, x - kPanelLeft, colour);
                 const char* const unit = row.work.cells > 9 * row.work.words   ? " cells"
                                          : row.work.words > 9 * row.work.cells ? " words"
                                                                                : " of both";
                 const double ns_per_maze =
                     static_cast<double>(row.total_ns) / static_cast<double>(row.mazes);
                 AppendLabel(svg, x + 6, y, "", Cat(CountLabel(units(row)), unit));
                 AppendLabel(svg, kPanelWidth - 2, y, "faint end",
                             Cat(TimeLabel(ns_per_maze / units(row)), " each"));
               });
}

std::string LatencyChart(std::span<const ProfileRow> rows) {
  LogAxis axis(kPanelLeft, kPanelRight);
  for (const ProfileRow& row : rows) {
    if (row.mazes == 0) continue;
    axis.Hold(static_cast<double>(row.times.Quantile(0.01)) / 1.2);
    axis.Hold(static_cast<double>(row.times.Quantile(0.99)) * 1.2);
  }
  return Panel(rows, "Latency distribution", axis, TimeLabel,
               [&](std::string& svg, const ProfileRow& row, double y, const char* colour) {
                 const double base = y + kLaneHeight / 2 - 3;
                 StrAppendFormat(&svg, R"(<path d="%s" fill="%s"/>)",
                                 RidgePath(row.times, axis, base), colour);
                 const auto median = static_cast<double>(row.times.Quantile(0.5));
                 AppendRule(svg, axis.At(median), base - 7, axis.At(median), base + 2, "median");
                 AppendLabel(svg, kPanelWidth - 2, y, "end", TimeLabel(median));
               });
}

}  // namespace bitmaze
