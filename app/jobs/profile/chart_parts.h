// What the report's charts are made of.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "io/write/markup.h"

namespace bitmaze {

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

inline std::string TimeLabel(double ns) {
  constexpr std::array<const char*, 4> kUnits = {"ns", "µs", "ms", "s"};
  size_t unit = 0;
  for (; ns >= 999.5 && unit + 1 < kUnits.size(); ++unit) ns /= 1000;
  return absl::StrFormat("%.3g %s", ns, kUnits[unit]);
}

inline std::string FactorLabel(double factor) { return absl::StrFormat("%g×", factor); }

// By the kernel's place in the profile, so that it is the same in every chart.
inline const char* KernelColour(size_t place) {
  constexpr std::array<const char*, 21> kColours = {
      "#2f6fde", "#e8772e", "#1f9e6e", "#d6455d", "#8b62d9", "#c29a12", "#16a3c4",
      "#d160b4", "#7f8b9c", "#9a6a4a", "#74a82a", "#5a62a8", "#3f8078", "#e8909a",
      "#7db0e8", "#a8408a", "#5d7a1e", "#b5542c", "#4a90a4", "#b08ad0", "#8c8c3a"};
  return kColours[place % kColours.size()];
}

inline std::string OpenChart(double width, double height, const char* label) {
  return absl::StrFormat(R"(<svg viewBox="0 0 %g %g" role="img" aria-label="%s">)", width, height,
                         label);
}

inline void AppendLabel(std::string& svg, double x, double y, const char* classes,
                        std::string_view text) {
  absl::StrAppendFormat(&svg, R"(<text x="%.1f" y="%.1f" class="%s">%s</text>)", x, y + 4, classes,
                        MarkupText(text));
}

inline void AppendRule(std::string& svg, double x1, double y1, double x2, double y2,
                       const char* classes) {
  absl::StrAppendFormat(&svg, R"(<path d="M%.1f %.1fL%.1f %.1f" class="%s"/>)", x1, y1, x2, y2,
                        classes);
}

inline std::string CountLabel(double count) {
  constexpr std::array<const char*, 4> kUnits = {"", "k", "M", "G"};
  size_t unit = 0;
  for (; count >= 999.5 && unit + 1 < kUnits.size(); ++unit) count /= 1000;
  return absl::StrFormat("%.3g%s", count, kUnits[unit]);
}

}  // namespace bitmaze
