#pragma once

#include "io/formats/records/record_reader.h"

namespace bitmaze {

// The dialect of a record in which no key names a maze, and --field names none. It knows those
// that have a signature of their own: VisualPlanning's and Enigmata's records, a token string in
// any field, and a list of wall cells.
std::optional<DatasetRecord> DescribeUnnamedRecord(FieldList& record, Settings& settings);

}  // namespace bitmaze
