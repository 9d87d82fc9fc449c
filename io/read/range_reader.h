#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "engine/batch.h"
#include "io/read/format.h"

namespace bitmaze {

// The records that start before `stop`, from `from` on.
struct ByteRange {
  int64_t from = 0;
  int64_t stop = INT64_MAX;
  bool starts_record = true;  // Otherwise the first record is looked for.
  // No wrong guess can drop this work. So its size is not bounded, and a stream's bytes are freed
  // as they are passed.
  bool is_certain = true;
  size_t most_records = SIZE_MAX;  // In the batch.
};

struct RangeOutcome {
  std::optional<int64_t> begin;  // Empty if no record was found.
  int64_t end = 0;               // Where the next record starts; before `stop` if it gave up.
  int64_t line_ends = 0;
  bool finished = false;  // Nothing follows in this document.
};

// What reading whole documents has come across.
struct ReadingNotes {
  std::set<std::string> formats;
  int64_t skipped_files = 0;
};

// Turns bytes into a batch's records. Faults become refused records.
class RangeReader {
 public:
  // Indices count from 0, and lines from the range's first record.
  RangeOutcome Read(const std::shared_ptr<const Opened>& opened, const ByteRange& range,
                    const Settings& settings, Batch& batch);

  // A document and its members, with their final indices and lines. False if it stopped early:
  // at `most_records`, or, unless `is_certain`, because the document is more than a small share of
  // a batch.
  bool ReadWhole(const Document& document, const Settings& settings, size_t most_records,
                 bool is_certain, Batch& batch, ReadingNotes& notes, int depth = 0);

 private:
  std::optional<int64_t> FindStart(const Opened& opened, const ByteRange& range, Batch& batch);

  Cursor cursor_;
  RecordBuilder builder_;
  std::string window_;
};

struct Fault {
  Refusal refusal = Refusal::kInvalid;
  std::string cause;
};

// In a catch block: the exception as the fault of one input. Any other exception is thrown again.
Fault CurrentFault();
// Adds the one refused record that stands for an input, or for the rest of it.
void AddFault(const Fault& fault, const std::string& name, Batch& batch);
void AddFault(const Fault& fault, const Origin& origin, int64_t line, Batch& batch);

Fault NoMazeFault();
// Throws LimitReached for archives within too many archives.
void CheckArchiveDepth(size_t depth);
// For the summary: "text (0 open, 1 wall)".
std::string DescribeFormat(const Opened& opened);

}  // namespace bitmaze
