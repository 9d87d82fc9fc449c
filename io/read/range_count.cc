#include "io/read/range_count.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "io/read/pipes.h"

namespace bitmaze {

std::optional<RecordBytes> FindRecordBytes(const std::string& path, const Settings& settings) {
  if (!settings.queries.empty() || ComesOnlyOnce(path)) return std::nullopt;
  try {
    const Opened opened = OpenDocument(DocumentAt(path), settings);
    if (opened.members || !opened.bytes->size()) return std::nullopt;
    return RecordBytes{opened.first_offset, *opened.bytes->size(), opened.lines_before};
  } catch (const std::runtime_error&) {
    return std::nullopt;  // The run reports it, as a row.
  }
}

RangeCount CountRange(const std::string& path, const Settings& settings, ByteRange range,
                      const std::atomic<bool>& stop) {
  constexpr int64_t kStepBytes = 256 << 10;
  const auto opened = std::make_shared<const Opened>(OpenDocument(DocumentAt(path), settings));
  RangeReader reader;
  Batch batch;
  range.most_records = 0;  // This only finds the first one.
  RangeCount count = {reader.Read(opened, range, settings, batch)};
  while (count.begin && !count.finished && count.end < range.stop && !stop) {
    batch.Clear();
    const ByteRange step = {count.end, std::min(count.end + kStepBytes, range.stop)};
    const RangeOutcome outcome = reader.Read(opened, step, settings, batch);
    count.end = outcome.end;
    count.finished = outcome.finished;
    count.line_ends += outcome.line_ends;
    count.records += std::ssize(batch.records);
  }
  return count;
}

}  // namespace bitmaze
