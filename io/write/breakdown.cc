#include "io/write/breakdown.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "io/read/messages.h"
#include "io/read/numbers.h"
#include "io/write/escapes.h"
#include "io/write/summary.h"

namespace bitmaze {
namespace {

using Group = decltype(Statistics::groups)::value_type;

// Numbers come first, in their own order.
std::vector<const Group*> SortedGroups(const Statistics& statistics) {
  std::vector<const Group*> groups;
  for (const Group& group : statistics.groups) groups.push_back(&group);
  std::ranges::stable_sort(groups, {}, [](const Group* group) {
    return WholeNumberIn(group->first).value_or(INT64_MAX);
  });
  return groups;
}

}  // namespace

// The unbiased estimate, 1 - C(n - c, k) / C(n, k), for c right ones among n. It needs k <= n, so
// k stops at the fewest samples that a maze has, leaving out those with one wrong answer or none.
std::vector<std::pair<int64_t, double>> PassAtK(const Statistics& statistics) {
  int64_t most_k = INT64_MAX;
  int64_t mazes = 0;
  for (const auto& [outcome, count] : statistics.samples) {
    if (outcome != std::array<int64_t, 2>{1, 0}) most_k = std::min(most_k, outcome[0]);
    mazes += count;
  }
  if (mazes == 0) return {};
  if (most_k == INT64_MAX) most_k = 1;
  std::vector<std::pair<int64_t, double>> passes;
  for (const int64_t k : std::set<int64_t>{1, 2, 4, 5, 8, 10, 16, 32, 64, 100, 128, 256, most_k}) {
    if (k > most_k) break;
    double sum = 0;
    for (const auto& [outcome, count] : statistics.samples) {
      const auto [samples, right] = outcome;
      double all_wrong = 1;
      for (int64_t i = 0; i < k && right > 0 && all_wrong > 0; ++i) {
        all_wrong *= static_cast<double>(samples - right - i) / static_cast<double>(samples - i);
      }
      sum += (1 - all_wrong) * static_cast<double>(count);
    }
    passes.emplace_back(k, sum / static_cast<double>(mazes));
  }
  return passes;
}

std::string SharesText(std::span<const int64_t> tallies, std::span<const std::string_view> names) {
  const int64_t all = std::accumulate(tallies.begin(), tallies.end(), int64_t{0});
  std::vector<std::string> parts;
  for (size_t i = 0; i < names.size(); ++i) {
    if (tallies[i] == 0) continue;
    const double share = 100 * static_cast<double>(tallies[i]) / static_cast<double>(all);
    // Only all of them are 100%, and only none 0%.
    const double shown = tallies[i] == all ? 100 : std::clamp(share, 0.01, 99.99);
    parts.push_back(
        Cat(GroupedDigits(tallies[i]), " ", names[i], absl::StrFormat(" (%.2f%%)", shown)));
  }
  return absl::StrJoin(parts, ", ");
}

std::string BreakdownText(const Statistics& statistics, std::span<const std::string_view> names) {
  constexpr size_t kMostShown = 100;
  std::string text;
  for (const auto& [k, chance] : PassAtK(statistics)) {
    text += absl::StrFormat("%spass@%d %.2f%%", text.empty() ? "" : ", ", k, 100 * chance);
  }
  if (!text.empty()) text += '\n';
  const std::vector<const Group*> groups = SortedGroups(statistics);
  for (const Group* group : std::span(groups).first(std::min(groups.size(), kMostShown))) {
    text += Cat("group   ", group->first.empty() ? "(empty)" : Printable(group->first), ": ",
                SharesText(group->second, names), "\n");
  }
  if (groups.size() > kMostShown)
    text += Cat("group   and ", groups.size() - kMostShown, " more, which --stats has\n");
  return text;
}

std::string GroupsJson(const Statistics& statistics, std::span<const std::string_view> names) {
  TextBuffer json;
  for (const Group* group : SortedGroups(statistics)) {
    if (json.size() > 0) json.Append(", ");
    AppendJsonText(group->first, json);
    for (size_t i = 0; i < names.size(); ++i)
      json.Append(Cat(i == 0 ? ": {\"" : ", \"", names[i], "\": ", group->second[i]));
    json.Append('}');
  }
  return Cat("{", json.view(), "}");
}

}  // namespace bitmaze
