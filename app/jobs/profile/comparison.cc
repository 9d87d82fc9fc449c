#include "app/jobs/profile/comparison.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {
namespace {

template <class T>
std::optional<T> MemberOf(simdjson::dom::element object, std::string_view key) {
  T value{};
  return object[key].get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string HashText(uint64_t hash) { return Cat(absl::Hex(hash, absl::kZeroPad16)); }

EarlierProfile::EarlierProfile(const std::string& path) {
  constexpr int64_t kMostBytes = int64_t{64} << 20;
  using Text = std::string_view;
  const std::string json = OpenFile(path)->ReadString(0, kMostBytes);
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::dom::array list;
  if (parser.parse(json).get(root) != simdjson::SUCCESS ||
      root["rows"].get(list) != simdjson::SUCCESS || !MemberOf<Text>(root, "job")) {
    throw UsageError(
        Cat("--compare: ", path, " is not what this version's profile -o FILE.json writes"));
  }
  contest = MemberOf<Text>(root, "job").value_or("");
  baseline = MemberOf<Text>(root, "baseline").value_or("");
  for (const simdjson::dom::element row : list) {
    const auto text = [&](Text key) { return std::string(MemberOf<Text>(row, key).value_or("")); };
    const auto number = [&](Text key) { return MemberOf<double>(row, key).value_or(-1); };
    const Row old = {text("mazes_hash"), MemberOf<int64_t>(row, "mazes").value_or(0),
                     number("best_ns"), number("best_speedup"), number("noise")};
    if (text("status") == "ok" && old.best_ns > 0 && old.best_speedup > 0 && old.noise >= 0)
      rows[{text("group"), text("kernel")}] = old;
  }
}

// All figures are logarithms of ratios.
std::optional<Change> EarlierProfile::ChangeOf(const ProfileRow& row, const std::string& group,
                                               uint64_t hash) const {
  // What no pass shows, such as the effect of a process's addresses.
  constexpr double kLeastMargin = 0.1;
  // So many standard errors, since a table has dozens of rows and none should cry wolf.
  constexpr double kWidth = 3.5;
  // A neighbour on the core slows a vector loop several times as much as it slows a queue, and some
  // searches less. So a change in the baseline's own time explains these multiples of itself.
  constexpr double kWithLoad = 4;
  constexpr double kAgainstLoad = 0.5;
  const auto found = rows.find({group, std::string(row.kernel)});
  const std::optional<double> noise = row.Noise();
  if (found == rows.end() || found->second.hash != HashText(hash) ||
      found->second.mazes != row.mazes || row.status != ProfileRow::Status::kOk || !noise)
    return std::nullopt;
  const Row& old = found->second;
  const auto own_ns = static_cast<double>(row.best_ns[0]),
             baseline_ns = static_cast<double>(row.best_ns[1]);
  const double change = std::log(old.best_speedup * own_ns / baseline_ns);
  const double load =
      std::log(baseline_ns / static_cast<double>(row.mazes) / (old.best_ns * old.best_speedup));
  const double margin = std::hypot(kLeastMargin, kWidth * std::hypot(*noise, old.noise));
  const auto [least, most] = std::minmax({kWithLoad * load, -kAgainstLoad * load});
  return Change{100 * std::expm1(change), 100 * std::expm1(change - margin - most),
                100 * std::expm1(change + margin - least), change > margin};
}

}  // namespace bitmaze
