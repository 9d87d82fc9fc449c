#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/formats/records/field_list.h"
#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

inline constexpr int64_t kQuickNesting = 4;  // It takes nothing deeper.

// The fast path, for a bare list or, with `fields`, a plain object as programs write them. If
// `text` starts with one, gives the builder its grid, adds its other members to `fields` and
// returns its size. Otherwise it returns 0, and the record must be begun again: whatever is unusual
// or wrong is left to JsonParser, which gives the same result for what is taken here. 128 bytes
// after `text` must be readable. `cells` is scratch.
size_t ReadQuickRecord(std::string_view text, bool across_lines, const Alphabet& alphabet,
                       RecordBuilder& builder, FieldList* fields, std::string& cells);

}  // namespace bitmaze
