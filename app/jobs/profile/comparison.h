// --compare: a profile against an earlier one. Each row is measured against the baseline of its own
// run, so a machine that is slower throughout changes nothing. docs/profile.md has the method.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "engine/profile/profiler.h"

namespace bitmaze {

// Of a kernel's time, in percent; above 0 it is slower.
struct Change {
  std::string_view verdict() const { return low > 0 ? "slower" : high < 0 ? "faster" : "same"; }

  double percent = 0;
  double low = 0;
  double high = 0;
  bool may_be_slower = false;  // It would be, had the machine been as busy in both runs.
};

// 16 hexadecimal digits.
std::string HashText(uint64_t hash);

struct EarlierProfile {
  struct Row {
    std::string hash;
    int64_t mazes = 0;
    double best_ns = 0;
    double best_speedup = 0;
    double noise = 0;
  };

  // From what `profile -o FILE.json` wrote. Throws FileError or UsageError.
  explicit EarlierProfile(const std::string& path);

  // Empty unless both runs measured this kernel in full, on the same mazes.
  std::optional<Change> ChangeOf(const ProfileRow& row, const std::string& group,
                                 uint64_t hash) const;

  std::string contest;  // As ContestText gives it.
  std::string baseline;
  std::map<std::pair<std::string, std::string>, Row> rows;  // By group and kernel.
};

}  // namespace bitmaze
