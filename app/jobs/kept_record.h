#pragma once

#include "engine/arena.h"
#include "engine/record.h"

namespace bitmaze {

// A copy of a record that outlives its batch, without its stored answer and its fields.
class KeptRecord {
 public:
  explicit KeptRecord(const Record& original);
  KeptRecord(const KeptRecord&) = delete;
  KeptRecord& operator=(const KeptRecord&) = delete;

  // Throws UsageError for a refused one.
  void RequireSound() const;

  Record record;

 private:
  Arena arena_;
  Origin origin_;
};

}  // namespace bitmaze
