#include "app/jobs/profile/comparison.h"

#include <simdjson.h>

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

EarlierProfile::EarlierProfile(const std::string& path) {
  constexpr int64_t kMostBytes = int64_t{64} << 20;
  using Text = std::string_view;
  const std::string json = OpenFile(path)->ReadString(0, kMostBytes);
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::dom::array list;
  if (parser.parse(json).get(root) != simdjson::SUCCESS ||
      root["rows"].get(list) != simdjson::SUCCESS || !MemberOf<Text>(root, "baseline")) {
    throw UsageError(Cat("--compare: ", path, " is not what profile -o FILE.json writes"));
  }
  contest = MemberOf<Text>(root, "job").value_or("length");
  baseline = MemberOf<Text>(root, "baseline").value_or("");
  for (const simdjson::dom::element row : list) {
    const double speedup = MemberOf<double>(row, "speedup").value_or(0);
    if (speedup <= 0 || MemberOf<Text>(row, "status") != "ok") continue;
    const Text group =
        MemberOf<Text>(row, "group").value_or(MemberOf<Text>(row, "size_class").value_or(""));
    rows[{std::string(group), std::string(MemberOf<Text>(row, "kernel").value_or(""))}] = {
        MemberOf<int64_t>(row, "mazes").value_or(0), speedup, MemberOf<double>(row, "noise")};
  }
}

std::optional<Change> EarlierProfile::ChangeOf(const ProfileRow& row,
                                               const std::string& group) const {
  // What no pass shows: each process has its own addresses, and the machine has its moods.
  constexpr double kNoiseOfARun = 0.03;
  // So many standard errors, since a table has dozens of rows and none should cry wolf.
  constexpr double kWidth = 3.5;
  const auto found = rows.find({group, std::string(row.kernel)});
  const std::optional<double> noise = row.Noise();
  if (found == rows.end() || found->second.mazes != row.mazes ||
      row.status != ProfileRow::Status::kOk || !noise)
    return std::nullopt;
  const Row& old = found->second;
  const double change = std::log(old.speedup * static_cast<double>(row.shared_ns) /
                                 static_cast<double>(row.baseline_ns));
  const double margin = kWidth * std::hypot(std::hypot(*noise, kNoiseOfARun),
                                            std::hypot(old.noise.value_or(*noise), kNoiseOfARun));
  return Change{100 * std::expm1(change), 100 * std::expm1(change - margin),
                100 * std::expm1(change + margin)};
}

}  // namespace bitmaze
