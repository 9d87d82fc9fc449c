#pragma once

#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/record.h"
#include "io/formats/answers/answer_rows.h"

namespace bitmaze {

// Answers with no key go by position. This notices a field of theirs, under a name that is not
// known, which puts them in another order: the mazes' ids or files, or pandas' row numbers.
class OrderCheck {
 public:
  // Returns the name of such a field. The row stands at the record's position.
  std::optional<std::string> Contradiction(const AnswerRow& row, const Record& record);

 private:
  absl::flat_hash_set<std::string> names_;                // Of the mazes so far.
  absl::flat_hash_map<std::string, std::string> strays_;  // Values that were not their maze's name.
  std::optional<int64_t> row_number_;
};

}  // namespace bitmaze
