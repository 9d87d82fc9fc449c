#include "app/jobs/profile/maze_charts.h"

#include <algorithm>
#include <cmath>

#include "app/jobs/profile/chart_parts.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr double kPlotWidth = 500;
constexpr double kPlotLeft = 48;
constexpr double kPlotRight = 486;
constexpr double kPlotTop = 8;

// 1, 2 or 5 times a power of ten, which cuts the range into about four parts.
double LinearStep(double most) {
  const double power = std::pow(10.0, std::floor(std::log10(std::max(most / 5, 1.0))));
  for (const double factor : {1, 2, 5}) {
    if (most <= 5 * factor * power) return factor * power;
  }
  return 10 * power;
}

}  // namespace

std::string FrontierChart(const ProfileGroup& group) {
  constexpr double kBottom = 150;
  constexpr int64_t kMostPoints = 220;
  int64_t levels = 2;
  int64_t widest = 1;
  for (const MazeSample& sample : group.samples) {
    if (sample.features.frontier.empty()) continue;
    levels = std::max(levels, sample.levels);
    widest = std::max(widest, sample.features.widest_frontier);
  }
  const auto x_of = [&](int64_t level) {
    return std::lerp(kPlotLeft, kPlotRight,
                     static_cast<double>(level) / static_cast<double>(levels - 1));
  };
  const auto y_of = [&](double cells) {
    return std::lerp(kBottom, kPlotTop, cells / static_cast<double>(widest));
  };
  std::string svg = OpenChart(kPlotWidth, kBottom + 38, "Frontier by level");
  for (int64_t cells = 0; cells <= widest;
       cells += std::llround(LinearStep(static_cast<double>(widest)))) {
    const double y = y_of(static_cast<double>(cells));
    AppendRule(svg, kPlotLeft, y, kPlotRight, y, "grid");
    AppendLabel(svg, kPlotLeft - 6, y, "faint end", CountLabel(static_cast<double>(cells)));
  }
  for (int64_t level = 0; level < levels;
       level += std::llround(LinearStep(static_cast<double>(levels)))) {
    AppendLabel(svg, x_of(level), kBottom + 12, "faint middle",
                CountLabel(static_cast<double>(level)));
  }
  AppendLabel(svg, (kPlotLeft + kPlotRight) / 2, kBottom + 28, "faint middle", "level");
  const int64_t step = (levels + kMostPoints - 1) / kMostPoints;
  for (size_t i = 0; i < group.samples.size() && !group.samples[i].features.frontier.empty(); ++i) {
    const std::vector<int32_t>& frontier = group.samples[i].features.frontier;
    absl::StrAppendFormat(&svg, R"(<polyline class="frontier" opacity="%s" points=")",
                          i == 0 ? "1" : ".35");
    for (int64_t level = 0; level < std::ssize(frontier); level += step) {
      const auto first = frontier.begin() + level;
      const int32_t cells =
          *std::max_element(first, first + std::min(step, frontier.end() - first));
      absl::StrAppendFormat(&svg, "%.1f,%.1f ", x_of(level), y_of(cells));
    }
    svg += "\"/>";
  }
  return svg + "</svg>\n";
}

std::span<const FeatureAxis> FeatureAxes() {
  static constexpr FeatureAxis kAxes[] = {
      {"Levels", [](const MazeSample& maze) { return static_cast<double>(maze.levels); }},
      {"Widest frontier",
       [](const MazeSample& maze) { return static_cast<double>(maze.features.widest_frontier); }},
      {"Open cells, in percent",
       [](const MazeSample& maze) { return 100 * maze.features.open_share; }},
      {"Forks, plus one",
       [](const MazeSample& maze) { return static_cast<double>(maze.features.forks + 1); }},
  };
  return kAxes;
}

std::string FeatureChart(const Profile& profile, const FeatureAxis& feature,
                         std::span<const size_t> kernels) {
  constexpr double kBottom = 220;
  constexpr size_t kMostMazes = 400;
  const auto for_each_dot = [&](size_t kernel, const auto& visit) {
    for (const auto& [number, group] : profile.groups) {
      for (const MazeSample& maze :
           std::span(group.samples)
               .first(std::min(group.samples.size(), 1 + kMostMazes / profile.groups.size()))) {
        const auto baseline = static_cast<double>(maze.median_ns[profile.baseline]);
        const auto own = static_cast<double>(maze.median_ns[kernel]);
        if (baseline > 0 && own > 0 && feature.of(maze) > 0)
          visit(feature.of(maze), baseline / own);
      }
    }
  };
  LogAxis across(kPlotLeft, kPlotRight);
  LogAxis up(kBottom, kPlotTop);
  up.Hold(1);
  up.Hold(2);
  for (const size_t kernel : kernels) {
    for_each_dot(kernel, [&](double value, double speedup) {
      across.Hold(value);
      up.Hold(speedup);
    });
  }
  std::string svg = OpenChart(kPlotWidth, kBottom + 24, feature.name);
  for (const double tick : up.Ticks()) {
    AppendRule(svg, kPlotLeft, up.At(tick), kPlotRight, up.At(tick), "grid");
    AppendLabel(svg, kPlotLeft - 6, up.At(tick), "faint end", FactorLabel(tick));
  }
  AppendRule(svg, kPlotLeft, up.At(1), kPlotRight, up.At(1), "unity");
  for (const double tick : across.Ticks())
    AppendLabel(svg, across.At(tick), kBottom + 12, "faint middle", CountLabel(tick));
  for (const size_t kernel : kernels) {
    absl::StrAppendFormat(&svg, R"(<path class="dots" stroke="%s" d=")", KernelColour(kernel));
    for_each_dot(kernel, [&](double value, double speedup) {
      absl::StrAppendFormat(&svg, "M%.1f %.1fh.1", across.At(value), up.At(speedup));
    });
    svg += "\"/>";
  }
  return svg + "</svg>\n";
}

}  // namespace bitmaze
