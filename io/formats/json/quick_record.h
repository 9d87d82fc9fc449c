#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/records/field_list.h"
#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

inline constexpr int64_t kQuickNesting = 4;  // It takes nothing deeper.

struct QuickExtent {
  size_t size = 0;
  int64_t line_ends = 0;
};

// The fast path, for a bare list as programs write it. If `text` starts with one, gives the builder
// its grid and returns the list's extent. Otherwise its size is 0, and the record must be begun
// again: whatever is unusual or wrong is left to JsonParser, which gives the same result for what
// is taken here. 128 bytes after `text` must be readable. `cells` is scratch.
QuickExtent ReadQuickMaze(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder,
                          std::string& cells);

// A key of the record before, which the next one nearly always repeats.
struct QuickKey {
  std::string text;  // With its quotes and its colon.
  FieldName name;
};

// The same for an object, whose other members are added to `fields`. `text` starts with
// a brace. `keys` last from call to call, so `fields` must keep its paths.
QuickExtent ReadQuickObject(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder,
                            std::string& cells, FieldList& fields, std::vector<QuickKey>& keys);

}  // namespace bitmaze
