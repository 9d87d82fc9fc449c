#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "io/read/format.h"

namespace bitmaze {

// An archive with one document to read, or none.
class AtMostOneMember : public Members {
 public:
  AtMostOneMember(std::optional<Document> document, int64_t skipped)
      : document_(std::move(document)), skipped_(skipped) {}

  std::optional<Document> Next() override { return std::exchange(document_, std::nullopt); }
  int64_t skipped() const override { return skipped_; }

 private:
  std::optional<Document> document_;
  int64_t skipped_;
};

}  // namespace bitmaze
