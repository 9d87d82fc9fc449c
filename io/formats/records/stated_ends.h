#pragma once

#include "io/formats/records/field_list.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// States the ends and levers that the fields give. Where they give none, and the maze has no marks,
// it rules out the corners if some field may be an end all the same.
void StateEnds(Fields fields, RecordBuilder& builder);

}  // namespace bitmaze
