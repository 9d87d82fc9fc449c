// Counts a file's records by ranges of bytes, so that several machines can share the count.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "io/read/range_reader.h"

namespace bitmaze {

// Where a file's records lie.
struct RecordBytes {
  int64_t first = 0;
  int64_t end = 0;
  int64_t lines_before = 0;
};

// Empty unless the file can be read from any offset, as a folder, an archive or a compressed file
// cannot.
std::optional<RecordBytes> FindRecordBytes(const std::string& path, const Settings& settings);

struct RangeCount : RangeOutcome {
  int64_t records = 0;
};

// The records that start in a range of such a file. Unless the range starts at a record, `begin`
// is a guess, and the count holds only if the range before it ends there. It returns early once
// `stop` is set. Throws BadInput if the file no longer opens.
RangeCount CountRange(const std::string& path, const Settings& settings, ByteRange range,
                      const std::atomic<bool>& stop);

}  // namespace bitmaze
