#include "io/formats/answers/order_check.h"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "io/read/numbers.h"

namespace bitmaze {

std::optional<std::string> OrderCheck::Contradiction(const AnswerRow& row, const Record& record) {
  constexpr size_t kMostRemembered = 1 << 16;
  if (row.labels.empty()) return std::nullopt;
  std::vector<std::string> own;
  if (!record.id.empty()) own.emplace_back(record.id);
  if (record.index == 0) {
    const std::filesystem::path file = record.origin->source;
    own.insert(own.end(), {file, file.filename(), file.stem()});
  }
  const bool remembers = names_.size() + strays_.size() < kMostRemembered;
  const auto is_own = [&](const auto& label) { return std::ranges::count(own, label.second) > 0; };
  const bool agrees = std::ranges::any_of(row.labels, is_own);
  for (const auto& [key, value] : row.labels) {
    // Any other number is more likely a count than a name.
    if (const std::optional<int64_t> number = WholeNumberIn(value)) {
      if (!key.empty() && key != "Unnamed: 0") continue;
      const std::optional<int64_t> before = std::exchange(row_number_, number);
      if (before && *number != 0 && *number - 1 != *before) return key;
    } else if (!agrees && !value.empty()) {
      if (names_.contains(value)) return key;
      if (remembers) strays_.emplace(value, key);
    }
  }
  for (const std::string& name : own) {
    if (const auto stray = strays_.find(name); stray != strays_.end() && !agrees)
      return stray->second;
    if (remembers) names_.insert(name);
  }
  return std::nullopt;
}

}  // namespace bitmaze
