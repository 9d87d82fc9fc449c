// What the fields of a record state beside its grid. Each statement is used or checked, and a
// default stands only where the fields say nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/formats/records/field_list.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// The id and the answer. `symbols` are the maze's, for an answer that is painted over them.
void StateLabels(Fields fields, std::string_view symbols, RecordBuilder& builder);

// The sizes, the ends and the rules, once the builder has its grid and its marks.
void StateQuestion(Fields fields, RecordBuilder& builder);

bool StatesShape(Fields fields);

// Both sides, by --shape or by the fields. A lone size is the side of a square.
std::optional<Shape> StatedShape(Fields fields, const Settings& settings);
// The width of a flattened grid: by --shape, by its fields, or else that of a square. Where there
// is none, it fails the record and returns 0.
int64_t FlatWidth(int64_t cells, Fields fields, RecordBuilder& builder);

}  // namespace bitmaze
