#include "io/formats/movingai/scenario_line.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr bool IsFieldGap(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

std::string_view TakeLastField(std::string_view& line) {
  size_t first = line.size();
  while (first > 0 && !IsFieldGap(line[first - 1])) --first;
  const std::string_view field = line.substr(first);
  line = TrimFields(line.substr(0, first));
  return field;
}

}  // namespace

std::string_view TrimFields(std::string_view line) {
  while (!line.empty() && IsFieldGap(line.back())) line.remove_suffix(1);
  while (!line.empty() && IsFieldGap(line.front())) line.remove_prefix(1);
  return line;
}

std::optional<double> ScenarioVersion(std::string_view line) {
  line = TrimFields(line);
  const std::string_view number = TakeLastField(line);
  double version = 0;
  if (!absl::EqualsIgnoreCase(ToAbsl(line), "version")) return std::nullopt;
  return absl::SimpleAtod(ToAbsl(number), &version) ? std::optional(version) : std::nullopt;
}

// From both ends, so that what is left is the map's name.
std::optional<ScenarioLine> ParseScenarioLine(std::string_view line, bool has_size) {
  ScenarioLine parsed;
  line = TrimFields(line);
  parsed.cost = TakeLastField(line);
  double cost = 0;
  if (!absl::SimpleAtod(ToAbsl(parsed.cost), &cost)) return std::nullopt;
  std::array<int64_t, 6> numbers{};
  for (int i = 5; i >= (has_size ? 0 : 2); --i) {
    if (!absl::SimpleAtoi(ToAbsl(TakeLastField(line)), &numbers[i])) return std::nullopt;
  }
  if (has_size) parsed.size = {.rows = numbers[1], .cols = numbers[0]};
  parsed.start = {.row = numbers[3], .col = numbers[2]};
  parsed.goal = {.row = numbers[5], .col = numbers[4]};

  parsed.bucket = line.substr(0, std::ranges::find_if(line, IsFieldGap) - line.begin());
  parsed.map = TrimFields(line.substr(parsed.bucket.size()));
  int64_t bucket = 0;
  if (parsed.map.empty() || !absl::SimpleAtoi(ToAbsl(parsed.bucket), &bucket)) return std::nullopt;
  // A tab in the name is a field too many, which would shift the others.
  if (parsed.map.find('\t') != std::string_view::npos) return std::nullopt;
  return parsed;
}

std::optional<bool> ScenarioHasSizes(std::string_view line) {
  if (const std::optional<double> version = ScenarioVersion(line)) return *version != 0;
  if (ParseScenarioLine(line, true)) return true;
  if (ParseScenarioLine(line, false)) return false;
  return std::nullopt;
}

// The folder in a published name is often stale, so the base name comes first. A scenario never
// leads out of its own folder.
std::vector<std::string> MapPaths(std::string_view name) {
  std::string whole(name);
  std::ranges::replace(whole, '\\', '/');
  const std::string base = whole.substr(whole.rfind('/') + 1);
  if (base.empty() || base == "." || base == ".." || whole.find('\0') != std::string::npos)
    return {};
  std::vector<std::string> paths = {base, base + ".gz", base + ".zst"};
  if (whole != base && !whole.starts_with('/') && whole.find("../") == std::string::npos) {
    paths.push_back(whole);
  }
  return paths;
}

}  // namespace bitmaze
