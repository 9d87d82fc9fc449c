#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/arena.h"
#include "engine/record.h"
#include "engine/result.h"
#include "engine/statistics.h"
#include "engine/text_buffer.h"

namespace bitmaze {

// A place between two records, from which a source can go on.
struct Position {
  std::vector<int64_t> path;  // Which file, then which member of it, and so on; empty at the start.
  int64_t offset = 0;         // Bytes into it, after decompression; 0 before its first record.
  int64_t index = 0;          // Its records before this place.
  int64_t line = 0;           // Its line ends before this place.
  int64_t ordinal = 0;        // Records before this place, in all inputs.
};

// What a source or a job keeps with a batch from one stage to the next.
struct Attachment {
  virtual ~Attachment() = default;
};

// Consecutive records and everything made from them. Batches are reused, with their memory.
struct Batch {
  // Forgets the records and the output; the attachments stay.
  void Clear();

  Arena arena;
  std::vector<Record> records;
  std::vector<std::shared_ptr<const void>> owners;  // Of origins and shared maps.
  int64_t first_ordinal = 0;                        // Records before this batch, in all inputs.
  Position end;

  std::vector<Result> results;  // One for each record, once it is solved. Clear keeps the old ones.
  TextBuffer rows;              // For the main output.
  TextBuffer side;              // For a second output.
  TextBuffer messages;          // For stderr.
  Statistics statistics;

  std::unique_ptr<Attachment> source_state;
  std::unique_ptr<Attachment> job_state;
  std::unique_ptr<Attachment> table_rows;  // In place of `rows`, for a table in memory.
};

}  // namespace bitmaze
