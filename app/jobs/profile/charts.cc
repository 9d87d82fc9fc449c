#include "app/jobs/profile/charts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "absl/strings/str_format.h"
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

// A logarithmic axis that grows to hold the values that it is shown.
class LogAxis {
 public:
  LogAxis(double first_pixel, double last_pixel) : first_(first_pixel), last_(last_pixel) {}

  void Hold(double value) {
    constexpr double kMargin = 1.1;
    low_ = std::min(low_, value / kMargin);
    high_ = std::max(high_, value * kMargin);
  }

  double At(double value) const {
    return std::lerp(first_, last_, std::log(value / low_) / std::log(high_ / low_));
  }

  // Round values, as many as there is space for.
  std::vector<double> Ticks() const {
    if (high_ < low_) return {};
    const double decades = std::log10(high_ / low_);
    std::vector<double> steps = {1};
    if (decades < 3.5) steps = {1, 3};
    if (decades < 2.2) steps = {1, 2, 5};
    if (decades < 0.9) steps = {1, 1.5, 2, 3, 5, 7};
    std::vector<double> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(low_)));
         std::pow(10.0, power) <= high_; power += decades > 7 ? 2 : 1) {
      for (const double step : steps) {
        const double tick = step * std::pow(10.0, power);
        if (tick >= low_ && tick <= high_) ticks.push_back(tick);
      }
    }
    return ticks;
  }

 private:
  double first_;
  double last_;
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = 0;
};

std::string TimeLabel(double ns) {
  constexpr std::array<const char*, 4> kUnits = {"ns", "µs", "ms", "s"};
  size_t unit = 0;
  for (; ns >= 999.5 && unit + 1 < kUnits.size(); ++unit) ns /= 1000;
  return absl::StrFormat("%.3g %s", ns, kUnits[unit]);
}

std::string FactorLabel(double factor) { return absl::StrFormat("%g×", factor); }

// By the kernel's place in the profile, so that it is the same in every chart.
const char* KernelColour(size_t place) {
  constexpr std::array<const char*, 16> kColours = {
      "#2f6fde", "#e8772e", "#1f9e6e", "#d6455d", "#8b62d9", "#c29a12", "#16a3c4", "#d160b4",
      "#7f8b9c", "#9a6a4a", "#74a82a", "#5a62a8", "#3f8078", "#e8909a", "#7db0e8", "#a8408a"};
  return kColours[place % kColours.size()];
}

std::string OpenChart(double width, double height, const char* label) {
  return absl::StrFormat(R"(<svg viewBox="0 0 %g %g" role="img" aria-label="%s">)", width, height,
                         label);
}

void AppendLabel(std::string& svg, double x, double y, const char* classes, std::string_view text) {
  StrAppendFormat(&svg, R"(<text x="%.1f" y="%.1f" class="%s">%s</text>)", x, y + 4, classes,
                  MarkupText(text));
}

void AppendRule(std::string& svg, double x1, double y1, double x2, double y2, const char* classes) {
  StrAppendFormat(&svg, R"(<path d="M%.1f %.1fL%.1f %.1f" class="%s"/>)", x1, y1, x2, y2, classes);
}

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

std::string TimeBySizeChart(const Profile& profile) {
  constexpr double kLeft = 70, kRight = 880, kTop = 10, kBottom = 350;
  const size_t kernels = profile.options.kernels.size();
  const size_t classes = profile.rows.size() / kernels;
  const auto x_of = [&](size_t size_class) {
    return std::lerp(kLeft, kRight,
                     (static_cast<double>(size_class) + 0.5) / static_cast<double>(classes));
  };
  LogAxis axis(kBottom, kTop);
  for (const ProfileRow& row : profile.rows) {
    if (const auto ns = NsPerCell(row)) axis.Hold(*ns);
  }

  std::string svg = OpenChart(1030, kBottom + 28, "Time per cell by size");
  for (const double tick : axis.Ticks()) {
    AppendRule(svg, kLeft, axis.At(tick), kRight, axis.At(tick), "grid");
    AppendLabel(svg, kLeft - 8, axis.At(tick), "faint end", TimeLabel(tick));
  }
  for (size_t size_class = 0; size_class < classes; ++size_class) {
    AppendLabel(svg, x_of(size_class), kBottom + 16, "faint middle",
                Cat("≤ ", profile.rows[size_class * kernels].side, "²"));
  }
  std::vector<LineEnd> ends;
  for (size_t kernel = 0; kernel < kernels; ++kernel) {
    std::string points, dots;
    LineEnd end = {0, 0, kernel};
    for (size_t size_class = 0; size_class < classes; ++size_class) {
      const ProfileRow& row = profile.rows[size_class * kernels + kernel];
      const auto ns = NsPerCell(row);
      if (!ns) continue;
      end = {x_of(size_class), axis.At(*ns), kernel};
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
