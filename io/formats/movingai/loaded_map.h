#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "engine/batch.h"
#include "engine/maps/shared_map.h"
#include "io/read/format.h"

namespace bitmaze {

// The one maze of a document, for the many records that ask about it.
class LoadedMap {
 public:
  // The maze's own start and goal are ignored. Throws BadInput or LimitReached, with a cause that
  // names the document.
  LoadedMap(const Document& document, Settings settings, int64_t expected_queries);

  const Record& record() const { return batch_.records[0]; }

  // Gives the builder's record this map's grid, levers, keys and doors.
  static void Use(const std::shared_ptr<LoadedMap>& map, RecordBuilder& builder);

 private:
  Batch batch_;
  std::optional<SharedMap> shared_;
};

// Few enough that threads share the searches on a map of this size evenly.
int64_t QueriesPerBatch(int64_t rows, int64_t cols);

// About how many lines follow `offset`, judged by the first few; 0 for a stream.
int64_t EstimateLines(Bytes& bytes, int64_t offset);

// Decoder::GuessStart for a format with one record a line.
std::optional<int64_t> NextLineStart(std::string_view window, int64_t window_offset, int64_t from);

}  // namespace bitmaze
