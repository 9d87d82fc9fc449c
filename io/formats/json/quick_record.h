#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

inline constexpr int64_t kQuickNesting = 4;  // It takes nothing deeper.

// The fast path, for a bare list or a plain object as programs write them. If `text` starts with
// one, fills the builder's record and returns its size. Otherwise it returns 0, and the record must
// be begun again: whatever is unusual or wrong is left to RecordParser, which gives the same
// result for what is taken here. 128 bytes after `text` must be readable. `cells` is scratch.
size_t ReadQuickRecord(std::string_view text, bool across_lines, std::string_view field,
                       const Alphabet& alphabet, RecordBuilder& builder, std::string& cells);

}  // namespace bitmaze
